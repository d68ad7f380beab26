"""A large CSV from upload to stored model, against pandas and scikit-learn in one process."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from urllib.parse import urlencode

import numpy as np

from benchmarks import datasets, environments, report, servers
from benchmarks.client import build_post
from benchmarks.context import BenchmarkContext
from benchmarks.errors import check_condition
from benchmarks.fit_process import start_fit_process
from benchmarks.report import SERVICE, Comparison
from benchmarks.servers import Server
from benchmarks.timing import time_call

_OPTIONS = {"tie": "mistake", "max_epochs": 20}
_TRAIN_PATH = f"/train?wait=60&{urlencode(_OPTIONS)}"
_ENGINE_LABELS = {"c": "`read_csv` + `fit`", "pyarrow": 'the same, with `engine="pyarrow"`'}
_MAX_MEMORY_RATIO = 4  # The increase in resident memory, divided by the size of `X`.
# A virtual machine may return idle free memory to its host, and is slow to reacquire it.
_PAUSE_SECONDS = 3
_SCENARIOS = "after a pause", "back to back"


def _measure_scenarios(measure_seconds: Callable[[], float]) -> tuple[float, float]:
    """Time each of `_SCENARIOS`. The previous contender's background work ends in the pause."""
    time.sleep(_PAUSE_SECONDS)
    return measure_seconds(), measure_seconds()


def _measure_memory(server: Server, function: Callable[[], object]) -> tuple[int, int]:
    """Return the server's total resident bytes before calling `function`, and at their peak."""
    processes = server.list_processes()

    def get_resident_bytes() -> int:
        return sum(process.memory_info().rss for process in processes)

    idle_bytes = peak_bytes = get_resident_bytes()
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(function)
        while not future.done():
            peak_bytes = max(peak_bytes, get_resident_bytes())
            time.sleep(0.001)
        future.result()
    return idle_bytes, peak_bytes


def run_benchmark(context: BenchmarkContext) -> Iterator[str]:
    rng = context.create_rng("csv")
    dataset = datasets.generate_noisy(rng, 100_000, 100).round_features()
    request = build_post(_TRAIN_PATH, dataset.to_csv(), "text/csv")
    csv_path = context.directory / "rows.csv"
    csv_path.write_bytes(request.body)
    interpreter = environments.ensure_interpreter("scikit-learn")
    with (
        servers.start_service(context) as server,
        start_fit_process(interpreter, "benchmarks.peers.fit_sklearn") as fit,
    ):
        # Warm up with a small file and a long run, so that every process has loaded its code.
        small_csv = datasets.generate_noisy(rng, 1000, 20).round_features().to_csv()
        warm_up_request = build_post("/train?wait=60&max_epochs=10000", small_csv, "text/csv")
        server.client.send_request(warm_up_request)
        upload_csv = partial(server.client.fetch_json, request)
        idle_bytes, peak_bytes = _measure_memory(server, upload_csv)
        model = upload_csv()

        def time_peer(engine: str) -> float:
            response = fit(path=str(csv_path), options=_OPTIONS, csv_engine=engine)
            check_condition(
                np.allclose(response["vectors"][0], [*model["weights"], model["bias"]], rtol=1e-9),
                f"scikit-learn's weights differ from the service's with engine={engine!r}",
            )
            return response["seconds"]

        timers = {SERVICE: partial(time_call, upload_csv)}
        timers |= {label: partial(time_peer, engine) for engine, label in _ENGINE_LABELS.items()}
        durations = context.run_interleaved(
            {name: partial(_measure_scenarios, timer) for name, timer in timers.items()}
        )

    yield (
        f"100,000 × 100, {report.format_megabytes(len(request.body))}, 20 epochs, one core each. "
        "This service receives the upload and stores the model and its rows. The peer reads a "
        "file from the page cache."
    )
    medians = {name: np.median(rounds, axis=0) for name, rounds in durations.items()}
    yield report.format_comparisons(
        [
            Comparison(
                scenario, {name: median[index] for name, median in medians.items()}, target=1
            )
            for index, scenario in enumerate(_SCENARIOS)
        ]
    )
    memory_ratio = (peak_bytes - idle_bytes) / dataset.X.nbytes
    cells = [
        *map(report.format_megabytes, (dataset.X.nbytes, idle_bytes, peak_bytes)),
        report.format_ratio(memory_ratio),
        f"under {_MAX_MEMORY_RATIO}x",
        report.format_result(memory_ratio < _MAX_MEMORY_RATIO),
    ]
    yield "Resident memory, summed over the service's processes and sampled every millisecond:"
    yield report.format_table(
        ["array size", "idle", "peak", "increase / array size", "target", "result"], [cells]
    )
