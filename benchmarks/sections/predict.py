"""Predictions under load and for a single client, against four model servers."""

import statistics
import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial

from benchmarks import inference, report, servers
from benchmarks.context import BenchmarkContext
from benchmarks.datasets import DECIMAL_PLACES
from benchmarks.errors import check_condition
from benchmarks.inference import Endpoint, Matrix, create_json_endpoint
from benchmarks.load import CONNECTION_COUNT, LoadResult, Workload, run_load_tests
from benchmarks.report import SERVICE, Comparison
from benchmarks.servers import BENTOML, FASTAPI, FEATURE_COUNT, KSERVE, MLSERVER, Server
from benchmarks.timing import time_call

_UNVALIDATED = "FastAPI + numpy, no validation"
_JSON_ENDPOINTS = {
    SERVICE: inference.SERVICE_JSON,
    FASTAPI: create_json_endpoint("/predict"),
    MLSERVER: inference.V2_JSON,
    KSERVE: create_json_endpoint("/v1/models/model:predict", "instances"),  # Faster than its /v2.
    BENTOML: create_json_endpoint("/predict"),
}
_BINARY_ENDPOINTS = {SERVICE: inference.V2_BINARY, KSERVE: inference.V2_BINARY}
_SINGLE_CLIENT_RATE = 5  # Requests per second.


def _build_workloads(
    servers_by_name: dict[str, Server], endpoints: dict[str, Endpoint], batches: Matrix
) -> dict[str, Workload]:
    """Build each contender's requests, and verify that all return the same predictions."""
    workloads: dict[str, Workload] = {}
    predictions = {}
    for name, endpoint in endpoints.items():
        server, requests = servers_by_name[name], [endpoint.build_request(X) for X in batches]
        predictions[name] = [
            endpoint.fetch_predictions(server.client, request) for request in requests
        ]
        check_condition(
            predictions[name] == predictions[SERVICE],
            f"The predictions of {name} differ from the service's",
        )
        workloads[name] = server, requests
    return workloads


def _measure_single_client(
    context: BenchmarkContext, workloads: dict[str, Workload]
) -> dict[str, float]:
    """Call the servers round-robin, each at `_SINGLE_CLIENT_RATE` on an otherwise idle core."""
    durations: dict[str, list[float]] = {name: [] for name in workloads}
    for _ in range(10 * context.round_count):
        for name, (server, requests) in workloads.items():
            time.sleep(1 / _SINGLE_CLIENT_RATE / len(workloads))
            durations[name].append(time_call(partial(server.client.send_request, requests[0])))
    return {name: statistics.median(durations[name]) for name in workloads}


def _select_field(field: str, results: dict[str, LoadResult]) -> dict[str, float]:
    return {name: getattr(result, field) for name, result in results.items()}


def run_benchmark(context: BenchmarkContext) -> Iterator[str]:
    rng = context.create_rng("predict")
    single_rows = rng.normal(size=(200, 1, FEATURE_COUNT)).round(DECIMAL_PLACES)
    batches = rng.normal(size=(10, 1000, FEATURE_COUNT)).round(DECIMAL_PLACES)
    with ExitStack() as stack:
        service = stack.enter_context(servers.start_service(context, train_workers=0))
        servers.train_model(context, service)
        servers_by_name = {SERVICE: service}
        for name in (FASTAPI, MLSERVER, KSERVE, BENTOML):
            servers_by_name[name] = stack.enter_context(servers.start_peer(context, name))
        servers_by_name[_UNVALIDATED] = servers_by_name[FASTAPI]
        build_workloads = partial(_build_workloads, servers_by_name)

        endpoints = _JSON_ENDPOINTS | {_UNVALIDATED: create_json_endpoint("/unvalidated")}
        workloads = build_workloads(endpoints, single_rows)
        row_results = run_load_tests(context, workloads)
        unvalidated_results = {
            SERVICE: row_results[SERVICE],
            _UNVALIDATED: row_results.pop(_UNVALIDATED),
        }
        del workloads[_UNVALIDATED]
        single_client_seconds = _measure_single_client(context, workloads)
        batch_results = run_load_tests(context, build_workloads(_JSON_ENDPOINTS, batches))
        binary_results = run_load_tests(context, build_workloads(_BINARY_ENDPOINTS, batches))

    load_tests = [  # Workload, results, target, stretch goal.
        ("`/predict`, 1 row", row_results, 4, 10),
        ("`/predict`, 1 row, against no validation", unvalidated_results, 1.5, 2),
        ("`/predict`, 1,000 rows of JSON", batch_results, 2, 3),
        ("`/v2` infer, 1,000 rows, binary", binary_results, 3, 10),
    ]
    yield (
        f"One worker on one core, {FEATURE_COUNT} features, {CONNECTION_COUNT} keep-alive "
        "connections from wrk on another core. Each request has a unique `traceparent` header, "
        "as from a traced client. This service also checks an API key, records metrics and "
        "returns scores. The peers do none of that, and only KServe accepts binary tensors."
    )
    throughput_rows = [
        Comparison(
            workload,
            _select_field("seconds_per_request", results),
            target,
            stretch_goal,
            report.format_throughput,
        )
        for workload, results, target, stretch_goal in load_tests
    ]
    latency_rows = [
        Comparison("`/predict`, 1 row, p99 latency", _select_field("p99_seconds", row_results), 1),
        Comparison(
            f"a single client at {_SINGLE_CLIENT_RATE} requests/s, median latency",
            single_client_seconds,
            1,
        ),
    ]
    yield report.format_comparisons(throughput_rows + latency_rows)
    yield "Server CPU time per request, which is less sensitive to other load on the machine:"
    yield report.format_comparisons(
        [
            Comparison(workload, _select_field("cpu_seconds_per_request", results))
            for workload, results, *_ in load_tests
        ]
    )
