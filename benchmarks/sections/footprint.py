"""The time from launch to the first prediction, and idle memory use afterwards."""

import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from typing import NamedTuple

import numpy as np

from benchmarks import inference, report, servers
from benchmarks.context import BenchmarkContext
from benchmarks.environments import CORES
from benchmarks.inference import Endpoint
from benchmarks.report import SERVICE, Comparison, format_megabytes
from benchmarks.servers import MLSERVER, Server

_STARTUP_GOAL_SECONDS = 2


class Footprint(NamedTuple):
    startup_seconds: float
    worker_bytes: float  # RSS of the process that served the request.
    total_bytes: float  # PSS of all processes, which counts shared pages once.


def _measure_footprint(
    start_server: Callable[[], AbstractContextManager[Server]], endpoint: Endpoint
) -> Footprint:
    request = endpoint.build_request(np.ones((1, servers.FEATURE_COUNT)))
    with start_server() as server:
        server.client.send_request(request)
        startup_seconds = time.perf_counter() - server.start_time
        time.sleep(3)  # The other processes may still be starting.
        server.client.send_request(request)
        processes = server.list_processes()
        worker = next(
            process
            for process in processes
            for connection in process.net_connections("tcp")
            if connection.raddr and connection.laddr.port == server.client.port
        )
        total_bytes = sum(process.memory_full_info().pss for process in processes)
        return Footprint(startup_seconds, worker.memory_info().rss, total_bytes)


def run_benchmark(context: BenchmarkContext) -> Iterator[str]:
    start_service = partial(servers.start_service, context, cores=CORES)
    start_peer = partial(servers.start_peer, context, MLSERVER, CORES)
    with start_service() as server, start_peer():  # Fills the caches, so later starts are warm.
        servers.train_model(context, server)
    measurements = {
        SERVICE: partial(_measure_footprint, start_service, inference.SERVICE_JSON),
        MLSERVER: partial(_measure_footprint, start_peer, inference.V2_JSON),
    }
    footprints = context.run_interleaved(measurements, context.slow_round_count)
    startup_seconds, worker_bytes, total_bytes = (
        {
            name: statistics.median(getattr(footprint, field) for footprint in rounds)
            for name, rounds in footprints.items()
        }
        for field in Footprint._fields
    )
    yield "One web worker and one training worker, on all cores, with an existing database."
    yield report.format_comparisons(
        [
            Comparison("warm start, to the first prediction", startup_seconds),
            Comparison("an idle web worker, RSS", worker_bytes, 1, format_cost=format_megabytes),
            Comparison("all processes, idle, PSS", total_bytes, format_cost=format_megabytes),
        ]
    )
    result = report.format_result(startup_seconds[SERVICE] < _STARTUP_GOAL_SECONDS)
    yield f"The stretch goal for a warm start is under {_STARTUP_GOAL_SECONDS} s: {result}."
