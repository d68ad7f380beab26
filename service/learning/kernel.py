"""The perceptron rule. Training, history, steps and grading all run this one loop.

Only a score's sign matters. So scores are summed in any order with SIMD instructions, and
recomputed precisely only when they are within a rounding bound of zero. In exact arithmetic every
number here is an integer held in a double. Throughout, `i` indexes a row and `k` a weight vector.
"""

from typing import Any, NamedTuple

import numpy as np

from service.common import Counts, Floats, Hashes, Indices
from service.jit import compile_kernel, jit_inline, jit_internal
from service.learning import matrix
from service.learning.exact import double_double

# Stored with each model, whose history is replayed from it. A change to any result of this file,
# or to how its inputs are built, needs a new version, and earlier ones must still replay.
# Version 2 gives version 1's results, and adds runs that inherit their scaler.
RULE_VERSION = 2
NO_LIMIT = 2**62
FIXED_ORDER = -1
_NO_VECTOR = -1
_PREFETCH_ELEMENTS = 1024
_MIN_PREFETCHED_ELEMENTS = 100_000  # A smaller matrix stays in the processor's cache.


class Rule(NamedTuple):
    """The constants of a run."""

    rows: Floats
    targets: Indices
    unit: float  # The constant feature that the bias multiplies.
    max_magnitude: float  # Of any feature, and of `unit`.
    step: float
    bias_step: float
    tie_sign: float  # The sign of the label that a score of 0 satisfies; 0 for neither.
    seed: int
    is_exact: bool
    is_argmax: bool


class TrainerState(NamedTuple):
    """The arrays that training mutates. Those that the config does not need are empty."""

    weights: Floats  # Padded, as are `best_weights` and the sums.
    order: Indices
    best_weights: Floats
    min_error_count: Counts  # One element: the training errors of `best_weights`.
    sum_high: Floats  # With `sum_low`, the double-double sum of the weights over all visits.
    sum_low: Floats
    summed_visits: Counts  # For each vector, how many visits of this epoch the sum includes.
    row_updates: Counts


@jit_inline
def _estimate_score(rule: Rule, weights: Floats, k: int, i: int, prefetch_index: int) -> float:
    return matrix.compute_dot(weights, k, rule.rows, i, prefetch_index) + weights[k, -1] * rule.unit


@jit_internal
def _compute_precise_lead(rule: Rule, weights: Floats, k: int, other: int, i: int) -> float:
    """Vector `k`'s score minus that of `other`, which may be `_NO_VECTOR`.

    Call it only near zero, where the exact value fits in 64 bits even if its terms overflow.
    """
    float_lead, integer_lead = 0.0, np.int64(0)
    for index, sign in ((k, 1), (other, -1)):
        if index == _NO_VECTOR:
            continue
        vector, row = weights[index], rule.rows[i]
        if rule.is_exact:
            bias = np.int64(vector[-1]) * np.int64(rule.unit)
            integer_lead += sign * (matrix.compute_integer_dot(vector, row) + bias)
        else:
            float_lead += sign * (matrix.compute_ordered_dot(vector, row) + vector[-1])
    return float(integer_lead) if rule.is_exact else float_lead


@jit_internal
def _bound_rounding_error(rule: Rule, weights: Floats, visit_count: int) -> float:
    """How far an estimated score can be from the precise one during the next visits."""
    term_count = rule.rows.shape[1] + 2
    max_norm = 0.0
    for k in range(len(weights)):
        norm = 0.0
        for j in range(weights.shape[1]):
            norm += abs(weights[k, j])
        max_norm = max(max_norm, norm)
    growth = visit_count * rule.step * term_count * rule.max_magnitude
    return term_count * 2.0**-51 * rule.max_magnitude * (max_norm + growth) + 1e-300


@jit_inline
def _is_mistake(
    rule: Rule, weights: Floats, k: int, i: int, y: float, margin: float, tie: float, bound: float
) -> bool:
    """`margin` is the estimated score times `y`, and `bound` its rounding error."""
    if abs(margin) > bound:
        return margin < 0
    margin = y * _compute_precise_lead(rule, weights, k, _NO_VECTOR, i)
    return margin < 0 or (margin == 0 and y != tie)


@jit_inline
def _select_max(a: float, b: float) -> float:
    """One instruction, where `max` also handles NaN."""
    return a if a > b else b


@jit_inline
def _select_min(a: float, b: float) -> float:
    return a if a < b else b


@jit_inline
def _find_top_class(rule: Rule, weights: Floats, i: int, bound: float, prefetch_index: int) -> int:
    """The first class with the highest score."""
    matrix.prefetch_row(rule.rows, prefetch_index)
    top_class, highest, second, last = 0, -np.inf, -np.inf, len(weights) - 1
    for k in range(0, len(weights), 2):
        other = min(k + 1, last)
        a, b = matrix.compute_dot_pair(weights, k, other, rule.rows, i)
        a += weights[np.uintp(k), -1] * rule.unit
        b += weights[np.uintp(other), -1] * rule.unit
        b = b if k < last else -np.inf
        higher = _select_max(a, b)
        top_class = k + (b > a) if higher > highest else top_class
        second = _select_max(_select_max(second, _select_min(a, b)), _select_min(highest, higher))
        highest = _select_max(highest, higher)
    if highest - second > 2 * bound:
        return top_class
    top_class = _NO_VECTOR
    for k in range(len(weights)):
        if highest - _estimate_score(rule, weights, k, i, matrix.NO_ROW) <= 2 * bound and (
            top_class == _NO_VECTOR or _compute_precise_lead(rule, weights, k, top_class, i) > 0
        ):
            top_class = k
    return top_class


@jit_inline
def _get_target_sign(rule: Rule, vector_count: int, k: int, i: int) -> float:
    """A single vector is positive for the second class; otherwise each is for its own class."""
    return 2.0 * (rule.targets[np.uintp(i)] == k + (vector_count == 1)) - 1.0


@jit_internal
def _accumulate_weights(state: TrainerState, k: int, visit: int) -> None:
    """Adds vector `k` to its sum once for each visit since it last changed."""
    double_double.accumulate_products(
        state.sum_high[k], state.sum_low[k], float(visit - state.summed_visits[k]), state.weights[k]
    )
    state.summed_visits[k] = visit


@jit_inline
def _update_vector(rule: Rule, state: TrainerState, k: int, i: int, y: float, visit: int) -> None:
    if len(state.sum_high):
        _accumulate_weights(state, k, visit)
    if len(state.row_updates):
        state.row_updates[k, i] += 1
    matrix.add_row(state.weights, k, rule.rows, i, y * rule.step)
    state.weights[k, -1] += y * rule.bias_step


@jit_inline
def _run_binary_visits(
    rule: Rule,
    state: TrainerState,
    vector_count: int,
    start: int,
    end: int,
    max_updates: int,
    bound: float,
    lookahead: int,
) -> tuple[int, int]:
    """Trains each vector on its own two-class problem."""
    weights, order, update_count = state.weights, state.order, 0
    for visit in range(start, end):
        i = order[np.uintp(visit)]  # Unsigned, to skip the check for a negative index.
        ahead = (
            np.uint32(order[np.uintp(min(visit + lookahead, end - 1))])
            if lookahead
            else matrix.NO_ROW
        )
        for k in range(vector_count):
            y = _get_target_sign(rule, vector_count, k, i)
            margin = y * _estimate_score(rule, weights, k, i, ahead if k == 0 else matrix.NO_ROW)
            if margin <= bound and _is_mistake(
                rule, weights, k, i, y, margin, rule.tie_sign, bound
            ):
                _update_vector(rule, state, k, i, y, visit)
                update_count += 1
        if update_count >= max_updates:
            return visit + 1, update_count
    return end, update_count


@compile_kernel
def run_visits(
    rule: Rule, state: TrainerState, start: int, end: int, max_updates: int
) -> tuple[int, int]:
    """Runs an epoch's visits from `start` up to `end`, or until `max_updates` updates.

    Returns the index of the next visit, and the number of updates.
    """
    weights, order = state.weights, state.order
    bound = _bound_rounding_error(rule, weights, end - start)
    lookahead = 2 + _PREFETCH_ELEMENTS // rule.rows.shape[1]
    if len(weights) == 1:  # Constant arguments let the compiler specialize each call.
        if rule.rows.size < _MIN_PREFETCHED_ELEMENTS:
            return _run_binary_visits(rule, state, 1, start, end, max_updates, bound, 0)
        return _run_binary_visits(rule, state, 1, start, end, max_updates, bound, lookahead)
    if not rule.is_argmax:
        return _run_binary_visits(
            rule, state, len(weights), start, end, max_updates, bound, lookahead
        )
    update_count = 0
    for visit in range(start, end):
        i, ahead = order[visit], order[min(visit + lookahead, end - 1)]
        predicted = _find_top_class(rule, weights, i, bound, ahead)
        if predicted != rule.targets[i]:
            _update_vector(rule, state, rule.targets[i], i, 1.0, visit)
            _update_vector(rule, state, predicted, i, -1.0, visit)
            update_count += 1
            if update_count >= max_updates:
                return visit + 1, update_count
    return end, update_count


@compile_kernel
def count_errors(rule: Rule, weights: Floats, max_count: int) -> int:
    """The rows that these weights misclassify. Stops counting at `max_count`."""
    bound = _bound_rounding_error(rule, weights, 0)
    tie = -1.0 if rule.tie_sign < 0 else 1.0
    error_count, lookahead = 0, 2 + _PREFETCH_ELEMENTS // rule.rows.shape[1]
    for i in range(len(rule.rows)):
        ahead = min(i + lookahead, len(rule.rows) - 1)
        if len(weights) == 1:
            y = _get_target_sign(rule, 1, 0, i)
            margin = y * _estimate_score(rule, weights, 0, i, ahead)
            error_count += _is_mistake(rule, weights, 0, i, y, margin, tie, bound)
        else:
            error_count += _find_top_class(rule, weights, i, bound, ahead) != rule.targets[i]
        if error_count >= max_count:
            break
    return error_count


@jit_inline
def _hash_bits(bits: Any) -> Any:
    """SplitMix64: its increment, then its output function."""
    bits += np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@compile_kernel
def shuffle_order(order: Indices, seed: int, epoch: int) -> None:
    """Does nothing under `FIXED_ORDER`. An epoch's order does not depend on earlier epochs."""
    if seed == FIXED_ORDER:
        return
    key = _hash_bits(_hash_bits(np.uint64(seed)) + np.uint64(epoch))
    for i in range(len(order)):
        random_bits = _hash_bits(key + np.uint64(i)) >> np.uint64(32)
        j = (random_bits * np.uint64(i + 1)) >> np.uint64(32)
        order[i] = order[j]
        order[j] = i


@compile_kernel
def hash_weights(weights: Floats) -> Any:
    digest = np.uint64(0)
    for k in range(len(weights)):
        for j in range(weights.shape[1]):
            salt = np.uint64(k * weights.shape[1] + j) * np.uint64(0xD1B54A32D192ED03)
            digest += _hash_bits(np.float64(weights[k, j]).view(np.uint64) ^ salt)
    return digest


@jit_inline
def _copy_weights(source: Floats, target: Floats) -> None:
    for k in range(len(source)):
        for j in range(source.shape[1]):
            target[k, j] = source[k, j]


@compile_kernel
def run_epochs(
    rule: Rule,
    state: TrainerState,
    after_epoch: int,
    mistake_counts: Counts,
    weight_hashes: Hashes,
    epoch_end_weights: Floats,
) -> int:
    """Runs one epoch per element of `mistake_counts`, stopping after one with no mistake.

    Fills the other two output arrays up to their lengths. Returns the number of epochs run.
    """
    visit_count = len(state.order)
    for index in range(len(mistake_counts)):
        shuffle_order(state.order, rule.seed, after_epoch + index + 1)
        _, mistake_counts[index] = run_visits(
            rule, state, np.int64(0), visit_count, np.int64(NO_LIMIT)
        )
        for k in range(len(state.sum_high)):
            _accumulate_weights(state, k, visit_count)
            state.summed_visits[k] = 0
        if len(state.best_weights):
            error_count = count_errors(rule, state.weights, state.min_error_count[0])
            if error_count < state.min_error_count[0]:
                state.min_error_count[0] = error_count
                _copy_weights(state.weights, state.best_weights)
        if index < len(weight_hashes):
            weight_hashes[index] = hash_weights(state.weights)
        if index < len(epoch_end_weights):
            _copy_weights(state.weights, epoch_end_weights[index])
        if mistake_counts[index] == 0:
            return index + 1
    return len(mistake_counts)
