"""Requests timed at two input sizes, to detect any that scales worse than expected."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from benchmarks import report, servers
from benchmarks.client import Client, Request, accept_csv, build_get, build_post
from benchmarks.context import BenchmarkContext
from benchmarks.datasets import Dataset, generate_noisy, generate_separable
from benchmarks.errors import check_condition
from benchmarks.report import Growth
from benchmarks.timing import time_call

# A request, and a predicate that validates its response body.
Probe = tuple[Request, Callable[[bytes], bool]]


class ProbeFactory:
    """Every probe uses a new model, so that no response comes from a cache."""

    def __init__(self, client: Client, rng: np.random.Generator) -> None:
        self._client, self._rng = client, rng

    def _train_model(self, dataset: Dataset, epoch_count: int) -> str:
        path = f"/train?wait=60&max_epochs={epoch_count}"
        model = self._client.fetch_json(build_post(path, dataset.to_npz(), "application/x-npz"))
        check_condition(model["cycle"] is None, f"{path} stopped early on cycle {model['cycle']}")
        return model["id"]

    def _train_noisy_model(self, epoch_count: int) -> str:
        return self._train_model(generate_noisy(self._rng, 500, 20), epoch_count)

    def probe_last_steps(self, epoch_count: int) -> Probe:
        model_id = self._train_noisy_model(epoch_count)
        request = build_get(f"/models/{model_id}/steps?epoch={epoch_count}")
        return request, lambda body: body.count(b'"epoch":%d,' % epoch_count) == 100

    def probe_last_history_page(self, epoch_count: int) -> Probe:
        model_id = self._train_noisy_model(epoch_count)
        request = build_get(f"/models/{model_id}/history?after={epoch_count - 100}")
        return request, lambda body: b'"epoch":%d,' % epoch_count in body

    def probe_separability(
        self, generate_dataset: Callable[..., Dataset], expected: bytes, row_count: int
    ) -> Probe:
        model_id = self._train_model(generate_dataset(self._rng, row_count, 20), 5)
        request = build_get(f"/models/{model_id}/separability")
        return request, lambda body: b'"separable":%s' % expected in body

    def probe_csv_training(self, row_count: int) -> Probe:
        csv = generate_noisy(self._rng, row_count, 20).round_features().to_csv()
        request = build_post("/train?wait=60&max_epochs=1", csv, "text/csv")
        return request, lambda body: b'"rows":%d' % row_count in body

    def probe_csv_prediction(self, row_count: int) -> Probe:
        csv = generate_noisy(self._rng, row_count, 20).round_features().to_csv(include_labels=False)
        request = build_post(f"/predict?model={self._train_noisy_model(5)}", csv, "text/csv")
        return accept_csv(request), lambda body: len(body.splitlines()) == row_count + 1

    def probe_csv_history(self, epoch_count: int) -> Probe:
        model_id = self._train_noisy_model(epoch_count)
        request = build_get(f"/models/{model_id}/history?limit={epoch_count}")
        return accept_csv(request), lambda body: len(body.splitlines()) == epoch_count + 1

    def probe_boundary_plot(self, row_count: int) -> Probe:
        model_id = self._train_model(generate_noisy(self._rng, row_count, 2), 5)
        return build_get(f"/models/{model_id}/boundary.svg"), lambda body: b"</svg>" in body

    def probe_history_plot(self, epoch_count: int) -> Probe:
        model_id = self._train_noisy_model(epoch_count)
        return build_get(f"/models/{model_id}/history.svg"), lambda body: b"</svg>" in body


def _time_probe(client: Client, create_probe: Callable[[int], Probe], size: int) -> float:
    request, is_valid = create_probe(size)
    response: list[Any] = []
    seconds = time_call(lambda: response.extend(client.send_request(request)))
    body = response[0]
    check_condition(is_valid(body), f"{request.path} returned an unexpected body: {body[:500]!r}")
    return seconds


def run_benchmark(context: BenchmarkContext) -> Iterator[str]:
    with servers.start_service(context) as server:
        factory = ProbeFactory(server.client, context.create_rng("growth"))
        epoch_sizes, row_sizes = ("epochs", (1_000, 50_000)), ("rows", (5_000, 100_000))
        probe_separable = partial(factory.probe_separability, generate_separable, b"true")
        probe_inseparable = partial(factory.probe_separability, generate_noisy, b"false")
        cases: list[tuple[str, Callable[[int], Probe], str, tuple[int, int], bool]] = [
            ("a page of the last epoch's steps", factory.probe_last_steps, *epoch_sizes, False),
            ("the last page of history", factory.probe_last_history_page, *epoch_sizes, False),
            ("separability, of separable rows", probe_separable, *row_sizes, True),
            ("separability, of noisy rows", probe_inseparable, *row_sizes, True),
            ("CSV in: `/train`, 1 epoch", factory.probe_csv_training, *row_sizes, True),
            ("CSV in and out: `/predict`", factory.probe_csv_prediction, *row_sizes, True),
            ("CSV out: history", factory.probe_csv_history, "epochs", (100, 1_000), True),
            ("`boundary.svg`, 2 features", factory.probe_boundary_plot, *row_sizes, True),
            ("`history.svg`", factory.probe_history_plot, *epoch_sizes, True),
        ]
        results = []
        for workload, probe, unit, sizes, linear in cases:
            timers = {size: partial(_time_probe, server.client, probe, size) for size in sizes}
            timers[sizes[0]]()  # Warm-up: a route's first request may import a library.
            medians = context.measure_medians(timers, context.slow_round_count)
            results.append(Growth(workload, unit, medians, linear))
    yield f"20 features, and 500 rows where the epoch count varies. {report.GROWTH_TARGET}"
    yield report.format_growth_table(results)
