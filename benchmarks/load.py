"""Load tests with wrk, which runs on the same core as the benchmark process."""

import json
import secrets
import statistics
import subprocess
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.client import HOST, Request
from benchmarks.context import BenchmarkContext
from benchmarks.errors import check_condition
from benchmarks.servers import Server

CONNECTION_COUNT = 16

Workload = tuple[Server, Sequence[Request]]


class LoadResult(NamedTuple):
    seconds_per_request: float  # The reciprocal of the throughput.
    cpu_seconds_per_request: float  # Summed over the server's processes.
    p99_seconds: float


def _run_wrk(context: BenchmarkContext, server: Server, requests: Sequence[Request]) -> LoadResult:
    requests_path = context.directory / "requests"
    messages = map(server.client.serialize_request, requests)
    requests_path.write_bytes(b"".join(b"%d\n%s" % (len(message), message) for message in messages))
    trace_id_prefix = secrets.token_hex(12)
    command = [
        *("wrk", "--threads=1", f"--connections={CONNECTION_COUNT}", "--timeout=10s"),
        f"--duration={context.load_seconds}s",
        f"--script={Path(__file__).with_suffix('.lua')}",
        *(f"http://{HOST}:{server.client.port}", "--", str(requests_path), trace_id_prefix),
    ]
    start_cpu_seconds = server.get_cpu_seconds()
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    cpu_seconds = server.get_cpu_seconds() - start_cpu_seconds
    totals = json.loads(output.splitlines()[-1])
    request_count = totals["requests"]
    check_condition(
        request_count and not totals["errors"], f"Load test of {requests[0].path} failed: {totals}"
    )
    server.client.send_request(requests[0])  # Waits for wrk's in-flight requests to drain.
    return LoadResult(totals["seconds"] / request_count, cpu_seconds / request_count, totals["p99"])


def run_load_tests[K](
    context: BenchmarkContext, workloads: Mapping[K, Workload]
) -> dict[K, LoadResult]:
    """Return each workload's median result over interleaved rounds."""
    runs = {key: partial(_run_wrk, context, *workload) for key, workload in workloads.items()}
    return {
        key: LoadResult(*map(statistics.median, zip(*results, strict=True)))
        for key, results in context.run_interleaved(runs, context.slow_round_count).items()
    }
