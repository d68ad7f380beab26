"""In-process training, against scikit-learn and mlpack."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks import datasets, report
from benchmarks.context import BenchmarkContext
from benchmarks.datasets import Dataset, generate_noisy, generate_separable
from benchmarks.environments import ensure_interpreter
from benchmarks.errors import check_condition
from benchmarks.fit_process import FitFunction, start_fit_process
from benchmarks.report import SERVICE, Comparison

SKLEARN, MLPACK = "scikit-learn", "mlpack"
# The options with which the service reproduces each contender's run.
_REFERENCE_OPTIONS = {
    SERVICE: {},
    SKLEARN: {},
    MLPACK: {"tie": "positive", "arithmetic": "float64"},
}


class Case(NamedTuple):
    description: str
    dataset: Dataset
    max_epochs: int
    options: dict[str, Any] | None = None
    peers: tuple[str, ...] = (SKLEARN, MLPACK)  # The peers that support `options`.


def _load_sonar(path: Path) -> Dataset:
    table = np.loadtxt(path, str, delimiter=",")
    return datasets.build_binary_dataset(table[:, :-1].astype(float), table[:, -1])


def _generate_cases(context: BenchmarkContext) -> Iterator[Case]:
    rng = context.create_rng("training")
    for row_count, feature_count, max_epochs in [
        (1_000, 2, 100),
        (10_000, 20, 50),
        (100_000, 100, 20),
        (5_000, 784, 20),
    ]:
        yield Case("separable", generate_separable(rng, row_count, feature_count), max_epochs)
        yield Case("noisy", generate_noisy(rng, row_count, feature_count), max_epochs)
    for min_shape, max_shape in [((50, 3), (500, 16)), ((20_000, 25), (60_000, 200))]:
        shape = rng.integers(min_shape, max_shape)
        yield Case("noisy, random size", generate_noisy(rng, *shape), 20)
    yield Case("noisy, four decimals", generate_noisy(rng, 10_000, 20).round_features(4), 50)
    yield Case("integer pixels", datasets.generate_pixels(rng, 5_000, 784), 20)
    ten_classes = datasets.generate_ten_classes(rng, 10_000, 50)
    yield Case("ten classes, one-vs-rest", ten_classes, 20, peers=(SKLEARN,))
    argmax = {"multiclass": "argmax", "tie": "positive"}
    yield Case("ten classes, argmax", ten_classes, 20, argmax, (MLPACK,))
    shuffle, average = {"order": "shuffle"}, {"keep": "average"}
    yield Case("separable, shuffled", generate_separable(rng, 10_000, 20), 50, shuffle, (SKLEARN,))
    yield Case("noisy, averaged", generate_noisy(rng, 10_000, 20), 50, average, (SKLEARN,))
    yield Case("XOR", datasets.XOR, 10_000, peers=(SKLEARN,))
    if context.sonar_path:
        yield Case("sonar to convergence", _load_sonar(context.sonar_path), 1_000_000)


def _is_equivalent(expected: Any, actual: Any, shuffled: bool) -> bool:
    expected, actual = np.ravel(expected), np.ravel(actual)
    if shuffled:  # Each library shuffles differently, so compare by cosine similarity.
        return bool(expected @ actual > 0.99 * np.linalg.norm(expected) * np.linalg.norm(actual))
    return np.allclose(expected, actual, rtol=0, atol=1e-8 * np.abs(expected).max())


def _compare_libraries(
    context: BenchmarkContext, fit_functions: dict[str, FitFunction], case: Case
) -> tuple[Comparison, bool]:
    """Return the timings, and whether cycle detection ended the service's run early."""
    path = context.directory / "rows.npz"
    path.write_bytes(case.dataset.to_npz())
    options = {"tie": "mistake", "max_epochs": case.max_epochs} | (case.options or {})

    def fit_reference(name: str) -> dict[str, Any]:
        return fit_functions[SERVICE](path=str(path), options=options | _REFERENCE_OPTIONS[name])

    # Tie rules can converge at different epochs, and all contenders must run the same number.
    options["max_epochs"] = epoch_count = min(fit_reference(name)["epochs"] for name in case.peers)
    expected = {name: fit_reference(name) for name in case.peers}
    result = expected[SERVICE] = expected.get(SKLEARN) or fit_reference(SERVICE)
    row_count, feature_count = case.dataset.X.shape
    workload = (
        f"{row_count:,} × {feature_count}, {case.description}: "
        f"{epoch_count:,} epochs, {result['arithmetic']}"
    )

    def time_fit(name: str) -> float:
        response = fit_functions[name](path=str(path), options=options)
        check_condition(
            _is_equivalent(expected[name]["vectors"], response["vectors"], "order" in options),
            f"The weights from {name} differ from the reference run's for {workload}",
        )
        return response["seconds"]

    timers = {name: partial(time_fit, name) for name in (SERVICE, *case.peers)}
    round_count = context.slow_round_count if epoch_count > 100_000 else context.round_count
    goals = () if result["cycled"] else (2, 5)
    return Comparison(workload, context.measure_medians(timers, round_count), *goals), result[
        "cycled"
    ]


def run_benchmark(context: BenchmarkContext) -> Iterator[str]:
    programs = {
        SERVICE: (sys.executable, "benchmarks.fit_service"),
        SKLEARN: (ensure_interpreter("scikit-learn"), "benchmarks.peers.fit_sklearn"),
        MLPACK: (ensure_interpreter("mlpack"), "benchmarks.peers.fit_mlpack"),
    }
    with ExitStack() as stack:
        fit_functions = {
            name: stack.enter_context(start_fit_process(*program))
            for name, program in programs.items()
        }
        results = [
            _compare_libraries(context, fit_functions, case) for case in _generate_cases(context)
        ]
    yield (
        "From parsed rows to final weights, including input validation, on one core, with default "
        "arithmetic. All contenders run the same number of epochs. Each peer's weights must match "
        "this service's under that peer's tie rule (in direction only, when shuffled). "
        "An empty cell is a variant that the peer lacks."
    )
    yield report.format_comparisons([row for row, cycled in results if not cycled], mean_target=5)
    if not context.sonar_path:
        yield "Sonar was skipped and is excluded from the mean: pass its file with `--sonar`."
    yield "Runs that cycle detection ended early, which are excluded from the mean:"
    yield report.format_comparisons([row for row, cycled in results if cycled])
