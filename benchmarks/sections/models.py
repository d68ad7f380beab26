"""Listing, lookup and prediction with few stored models and with many."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial

import numpy as np
import sqlalchemy as sa

from benchmarks import load, report, servers
from benchmarks.client import Request, build_get
from benchmarks.context import BenchmarkContext
from benchmarks.errors import check_condition
from benchmarks.inference import create_json_endpoint
from benchmarks.report import Growth
from benchmarks.servers import Server
from benchmarks.timing import time_call
from service.store.schema import models, select_columns

_STORED_MODEL_COUNTS = (1_000, 100_000)
_ACTIVE_MODEL_COUNTS = (10, 10_000)


def insert_model_copies(database_url: str, copy_count: int) -> list[str]:
    """Return the new ids. Inserts directly, because one request per model would take minutes."""
    engine = sa.create_engine(database_url)
    with engine.begin() as connection:
        model = connection.execute(select_columns(models.c)).one()._asdict()
        ids = [f"{model['id'][:-6]}{index:06}" for index in range(copy_count)]
        rows = [model | {"id": ids[index], "name": f"model-{index}"} for index in range(copy_count)]
        connection.execute(models.insert(), rows)
    engine.dispose()
    return ids


def _build_read_requests(ids: list[str]) -> dict[str, tuple[Request, str]]:
    """Map each workload to its request and a substring of the expected response."""
    middle = len(ids) // 2
    return {
        "list: the first page": (build_get("/models"), ids[-1]),
        "list: a deep page": (build_get(f"/models?after={ids[200]}"), ids[199]),
        "list: by name": (build_get(f"/models?name=model-{middle}"), ids[middle]),
        "list: by a state with no matches": (build_get("/models?state=failed"), '"items":[]'),
        "lookup by name": (build_get(f"/models/model-{middle}"), ids[middle]),
    }


def _create_timer(server: Server, request: Request, expected: str) -> Callable[[], float]:
    send_request = partial(server.client.send_request, request)
    body, _ = send_request()
    check_condition(expected.encode() in body, f"The response to {request.path} lacks {expected!r}")
    return partial(time_call, send_request, min_total_seconds=0.1)


def _measure_predictions(context: BenchmarkContext, server: Server) -> Iterator[Growth]:
    rng = context.create_rng("models")
    workloads, first_request_seconds = {}, {}
    row = rng.normal(size=(1, servers.FEATURE_COUNT))
    for count in _ACTIVE_MODEL_COUNTS:
        indices = rng.choice(_STORED_MODEL_COUNTS[-1], count, replace=False)
        endpoints = [create_json_endpoint("/predict", model=f"model-{index}") for index in indices]
        requests = [endpoint.build_request(row) for endpoint in endpoints]
        durations = [
            time_call(partial(server.client.send_request, request)) for request in requests
        ]
        workloads[count], first_request_seconds[count] = (
            (server, requests),
            float(np.median(durations)),
        )
    yield Growth(
        "`/predict`: a model's first request", "in use", first_request_seconds, linear=False
    )
    results = load.run_load_tests(context, workloads)
    seconds = {count: result.seconds_per_request for count, result in results.items()}
    yield Growth("`/predict` under load, round-robin over models", "in use", seconds, linear=False)


def run_benchmark(context: BenchmarkContext) -> Iterator[str]:
    timers: dict[str, dict[int, Callable[[], float]]] = {}
    with ExitStack() as stack:
        for count in _STORED_MODEL_COUNTS:
            database_url = servers.build_sqlite_url(context, str(count))
            service = servers.start_service(context, database_url, train_workers=0)
            server = stack.enter_context(service)
            servers.train_model(context, server)
            ids = insert_model_copies(database_url, count)
            for workload, (request, expected) in _build_read_requests(ids).items():
                timers.setdefault(workload, {})[count] = _create_timer(server, request, expected)
        rows = [
            Growth(workload, "stored", context.measure_medians(timers_by_count), linear=False)
            for workload, timers_by_count in timers.items()
        ]
        rows += _measure_predictions(context, server)
    yield f"On SQLite. Predictions use the larger database. {report.GROWTH_TARGET}"
    yield report.format_growth_table(rows)
