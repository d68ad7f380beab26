"""How throughput scales from one web worker to two that share a Postgres database."""

from collections.abc import Iterator
from contextlib import ExitStack

from benchmarks import datasets, inference, load, report, servers
from benchmarks.client import Request, build_get, build_json_post
from benchmarks.context import BenchmarkContext
from benchmarks.environments import CORES, set_cpu_affinity
from tests.servers import Postgres, find_postgres_bin_directory


def _build_requests(context: BenchmarkContext) -> dict[str, Request]:
    rng = context.create_rng("workers")
    X = rng.normal(size=(1000, servers.FEATURE_COUNT)).round(datasets.DECIMAL_PLACES)
    return {
        "`/predict`, 1 row": inference.SERVICE_JSON.build_request(X[:1]),
        "`/predict`, 1,000 rows of JSON": inference.SERVICE_JSON.build_request(X),
        "`GET /models/{name}`": build_get("/models/model"),
        "`/train`, 4 rows": build_json_post("/train", **datasets.AND._asdict()),
    }


def run_benchmark(context: BenchmarkContext) -> Iterator[str]:
    if not find_postgres_bin_directory():
        yield "Skipped: Postgres is not installed."
        return
    with ExitStack() as stack:
        with set_cpu_affinity(CORES[:-2] or CORES):
            postgres = stack.enter_context(Postgres())
        servers_by_worker_count = {}
        for count in (1, 2):
            service = servers.start_service(
                context,
                postgres.create_database(),
                CORES[-count:],
                web_workers=count,
                train_workers=0,
            )
            server = servers_by_worker_count[count] = stack.enter_context(service)
            servers.train_model(context, server)
        rows = []
        for workload, request in _build_requests(context).items():
            workloads = {
                count: (server, [request]) for count, server in servers_by_worker_count.items()
            }
            results = load.run_load_tests(context, workloads).values()
            seconds = [result.seconds_per_request for result in results]
            rows.append(
                [
                    workload,
                    *map(report.format_throughput, seconds),
                    report.format_ratio(seconds[0] / seconds[1]),
                    *(report.format_duration(result.cpu_seconds_per_request) for result in results),
                ]
            )
    yield f"One core per worker, and {load.CONNECTION_COUNT} connections from wrk." + (
        f" With only {len(CORES)} cores, the workers share theirs with wrk and Postgres."
        if len(CORES) < 3
        else ""
    )
    cpu_headers = ["CPU per request, one worker", "CPU per request, two workers"]
    header = ["workload", "one worker", "two workers", "speedup", *cpu_headers]
    yield report.format_table(header, rows)
