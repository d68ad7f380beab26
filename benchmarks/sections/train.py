"""`/train` from request to stored model, against FastAPI, scikit-learn and SQLite."""

import time
from collections.abc import Iterator
from functools import partial
from urllib.parse import urlencode

import numpy as np

from benchmarks import datasets, report, servers
from benchmarks.client import Request, build_json_post, build_post
from benchmarks.context import BenchmarkContext
from benchmarks.errors import check_condition
from benchmarks.report import SERVICE, Comparison, Growth
from benchmarks.servers import FASTAPI, Server
from benchmarks.timing import time_call

_TRAIN_PATH = "/train?wait=60"
_COOLDOWN_SECONDS = 0.6  # One server's background work must not slow the other server.


def _generate_requests(context: BenchmarkContext) -> Iterator[tuple[str, Request]]:
    rng = context.create_rng("train")
    request = build_json_post(_TRAIN_PATH, **datasets.AND._asdict(), tie="mistake", max_epochs=9)
    yield "4 rows (AND), 9 epochs", request
    options = {"tie": "mistake", "max_epochs": 20}
    dataset = datasets.generate_noisy(rng, 10_000, 20).round_features()
    request = build_json_post(_TRAIN_PATH, **dataset._asdict(), **options)
    yield "10,000 × 20 as JSON, noisy, 20 epochs", request
    npz = datasets.generate_noisy(rng, 100_000, 100).to_npz()
    request = build_post(f"{_TRAIN_PATH}&{urlencode(options)}", npz, "application/x-npz")
    yield "100,000 × 100 as `.npz`, noisy, 20 epochs", request


def _time_request(server: Server, request: Request) -> float:
    seconds = time_call(partial(server.client.send_request, request), min_total_seconds=0.25)
    time.sleep(_COOLDOWN_SECONDS)
    return seconds


def _compare_servers(
    context: BenchmarkContext, service: Server, peer: Server, workload: str, request: Request
) -> Comparison:
    model, peer_model = service.client.fetch_json(request), peer.client.fetch_json(request)
    check_condition(model["cycle"] is None, f"{workload} stopped early on cycle {model['cycle']}")
    for field in ("weights", "bias"):
        check_condition(
            np.allclose(model[field], peer_model[field], rtol=1e-9),
            f"`{field}` from {FASTAPI} differs from the service's for {workload}",
        )
    timers = {
        SERVICE: partial(_time_request, service, request),
        FASTAPI: partial(_time_request, peer, request),
    }
    return Comparison(workload, context.measure_medians(timers), target=2, stretch_goal=5)


def _measure_xor_growth(context: BenchmarkContext, server: Server) -> Growth:
    timers = {}
    for max_epochs in (10, 1_000_000):
        request = build_json_post(_TRAIN_PATH, **datasets.XOR._asdict(), max_epochs=max_epochs)
        model = server.client.fetch_json(request)
        actual, expected = (model["epochs"], model["updates"]), (max_epochs, 4 * max_epochs - 2)
        check_condition(actual == expected, f"XOR (epochs, updates) is {actual}, not {expected}")
        timers[max_epochs] = partial(_time_request, server, request)
    return Growth("`/train`, XOR", "epochs", context.measure_medians(timers), linear=False)


def run_benchmark(context: BenchmarkContext) -> Iterator[str]:
    with servers.start_service(context) as service, servers.start_peer(context, FASTAPI) as peer:
        yield (
            "A single client, with each server's processes on one core. The peer commits the same "
            "rows and weights to SQLite in WAL mode before it responds."
        )
        yield report.format_comparisons(
            [
                _compare_servers(context, service, peer, *case)
                for case in _generate_requests(context)
            ]
        )
        yield f"A run that cycle detection ends early. {report.GROWTH_TARGET}"
        yield report.format_growth_table([_measure_xor_growth(context, service)])
