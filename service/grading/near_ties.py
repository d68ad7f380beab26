"""Detects scores within rounding error of a tie in a multiclass run.

A run with no such score is the only correct run of its problem.
"""

from typing import NamedTuple

import numpy as np

from service.common import Floats
from service.grading.compute_budget import ComputeBudget
from service.jit import compile_kernel, jit_internal
from service.learning import Problem, kernel, matrix

_SCAN_COST_FACTOR = 10  # The cost of the scan, as a multiple of the run's cost.
_MAX_FRACTION_BITS = 10


class _ScanState(NamedTuple):
    exact_sum_limit: float  # Terms whose magnitudes total less than this sum exactly in float64.
    max_weights: Floats  # The maximum magnitude of each weight so far.
    scores: Floats  # Of the current row.
    error_bounds: Floats  # The maximum difference between `scores` and any program's scores.


def find_first_near_tie_epoch(problem: Problem, epoch_count: int, budget: ComputeBudget) -> int:
    """Return the first epoch in which rounding can change a decision, or 0 if there is none."""
    budget.consume_operations(_SCAN_COST_FACTOR * (epoch_count + 1) * problem.operations_per_epoch)
    state = problem.create_state(problem.scaled.initial_weights)
    scan = _ScanState(
        exact_sum_limit=_compute_exact_sum_limit(problem),
        max_weights=np.abs(state.weights),
        scores=np.zeros(problem.vector_count),
        error_bounds=np.zeros(problem.vector_count),
    )
    return _scan_epochs(problem.rule, state, scan, epoch_count, problem.config.keep == "best")


def _compute_exact_sum_limit(problem: Problem) -> float:
    """In the kernel's scaled units. It is 0 unless every input is a short binary fraction."""
    scaled = problem.scaled
    if not scaled.is_exact:
        return 0.0
    row_resolution = _find_resolution(problem.dataset.X) ** problem.encoder.degree
    weight_resolution = min(
        row_resolution * _find_resolution(np.array([problem.config.learning_rate])),
        _find_resolution(problem.initial_weights),
    )
    return 2.0**52 * row_resolution * weight_resolution * scaled.unit * scaled.weight_unit


def _find_resolution(values: Floats) -> float:
    """Return the largest of 1, 1/2, 1/4 and so on that divides all `values`, or 0 if none does."""
    powers = (2.0**-bit_count for bit_count in range(_MAX_FRACTION_BITS + 1))
    return next((power for power in powers if not np.any(values % power)), 0.0)


@jit_internal
def _score_row(
    rule: kernel.Rule, weights: Floats, scan: _ScanState, row_index: int, update_count: int
) -> None:
    feature_count = rule.rows.shape[1]
    for k in range(len(weights)):
        magnitude = 0.0
        for j in range(-1, feature_count):  # Index -1 is the bias.
            x = rule.unit if j < 0 else rule.rows[row_index, j]
            scan.max_weights[k, j] = max(scan.max_weights[k, j], abs(weights[k, j]))
            if x and scan.max_weights[k, j]:
                magnitude += scan.max_weights[k, j] * abs(x) + 1e-280  # The product may underflow.
        scan.scores[k] = (
            matrix.compute_ordered_dot(weights[k], rule.rows[row_index])
            + weights[k, -1] * rule.unit
        )
        error_bound = (feature_count + 9 + 4 * update_count) * 2.0**-52 * magnitude
        scan.error_bounds[k] = 0.0 if magnitude < scan.exact_sum_limit else error_bound


@jit_internal
def _has_near_tie(scan: _ScanState, argmax: bool) -> bool:
    """Whether a score is within its error bound of zero or, with `argmax`, of the maximum score."""
    scores, bounds, best = scan.scores, scan.error_bounds, 0
    for k in range(len(scores)):
        best = k if scores[k] > scores[best] else best
    for k in range(len(scores)):
        if (not argmax and abs(scores[k]) < bounds[k]) or (
            argmax and k != best and scores[best] - scores[k] < bounds[best] + bounds[k]
        ):
            return True
    return False


@compile_kernel
def _scan_epochs(
    rule: kernel.Rule,
    state: kernel.TrainerState,
    scan: _ScanState,
    epoch_count: int,
    keeps_best: bool,
) -> int:
    update_count = 0
    for epoch in range(1, epoch_count + 1):
        kernel.shuffle_order(state.order, rule.seed, epoch)
        for visit in range(len(state.order)):
            _score_row(rule, state.weights, scan, state.order[visit], update_count)
            if _has_near_tie(scan, rule.is_argmax):
                return epoch
            update_count += kernel.run_visits(rule, state, visit, visit + 1, np.int64(1))[1]
        # Epoch-end weights are scored too: for `keep="best"`, and in the last epoch for `status`.
        for row_index in range(len(rule.rows) if keeps_best or epoch == epoch_count else 0):
            _score_row(rule, state.weights, scan, row_index, update_count)
            if (keeps_best and _has_near_tie(scan, True)) or (
                epoch == epoch_count and _has_near_tie(scan, rule.is_argmax)
            ):
                return epoch
    return 0
