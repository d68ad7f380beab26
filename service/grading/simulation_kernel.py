"""The training loop that students write, parameterized by summation order and bug pattern.

Compiled, it runs on float64. As plain Python (`train.py_func`), it runs on fractions.
"""

from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from service.common import Counts, Floats, Indices
from service.grading.summation_orders import compute_score
from service.jit import compile_kernel, jit_internal
from service.learning.kernel import shuffle_order

Flags = NDArray[np.bool_]
_NEGATIVE, _ZERO, _POSITIVE = range(3)  # The sign index of a score.
_jitable = register_jitable(_nrt=False, forceinline=True)


class Program(NamedTuple):
    """The data and the training rule of one simulated student program."""

    rows: Floats  # The last column is the constant that the bias multiplies.
    targets: Indices
    order: Indices
    seed: int
    max_epochs: int
    update_table: Flags  # By target and sign index: whether a row triggers an update.
    error_table: Flags  # By target and sign index: whether a prediction is incorrect.
    deltas: Floats  # What each row's update adds to the vector.
    bias_repeat_count: int
    stale_scores: bool
    restarts: bool  # Each update ends its epoch.
    rounding_scale: float  # If nonzero, updates round weights to multiples of its reciprocal.


class Summation(NamedTuple):
    """The run uses `orders[0]`, and tracks which other orders make the same decisions."""

    orders: Indices  # Empty if the arithmetic is exact.
    is_equivalent: Flags  # Per order.
    max_weights: Floats  # The maximum magnitude of each weight so far.
    registers: Floats
    sum_count: Counts  # One element: the number of sums evaluated for near ties.


class Buffers(NamedTuple):
    """Outputs, each filled up to its length. Those that `keep` does not use are empty."""

    weights: Floats
    epoch_start_weights: Floats
    best_weights: Floats
    weight_sum: Floats
    mistake_counts: Counts
    epoch_end_weights: Floats
    steps: Floats
    update_visits: Counts


@_jitable
def _get_sign_index(score: float) -> int:
    return _POSITIVE if score > 0 else _NEGATIVE if score < 0 else _ZERO


@jit_internal
def _resolve_near_tie(
    summation: Summation, weights: Floats, row: Floats, mistake_by_sign: Flags
) -> bool:
    """Return the first order's decision, and clear `is_equivalent` for orders that differ."""
    orders, registers = summation.orders, summation.registers
    summation.sum_count[0] += 1
    is_mistake = mistake_by_sign[_get_sign_index(compute_score(orders[0], weights, row, registers))]
    for i in range(1, len(orders)):
        if summation.is_equivalent[i]:
            summation.sum_count[0] += 1
            sign_index = _get_sign_index(compute_score(orders[i], weights, row, registers))
            summation.is_equivalent[i] = mistake_by_sign[sign_index] == is_mistake
    return is_mistake


@_jitable
def _is_mistake(
    summation: Summation, weights: Floats, row: Floats, mistake_by_sign: Flags, update_count: int
) -> bool:
    score, magnitude = weights[0] * 0, 0.0
    for j in range(len(row)):
        score += weights[j] * row[j]
        magnitude += summation.max_weights[j] * abs(row[j])
    # Outside this error bound, every summation order gives the sign of the exact score.
    if len(summation.orders) and (
        abs(score) < (len(row) + 8 + 4 * update_count) * 2.0**-52 * magnitude
    ):
        return _resolve_near_tie(summation, weights, row, mistake_by_sign)
    return mistake_by_sign[_get_sign_index(score)]


@_jitable
def _count_mistakes(
    program: Program, summation: Summation, weights: Floats, table: Flags, update_count: int
) -> int:
    count = 0
    for i in range(len(program.rows)):
        count += _is_mistake(
            summation, weights, program.rows[i], table[program.targets[i]], update_count
        )
    return count


@_jitable
def _apply_update(program: Program, summation: Summation, weights: Floats, delta: Floats) -> None:
    for j in range(len(weights)):
        for _ in range(program.bias_repeat_count if j == len(weights) - 1 else 1):
            weights[j] += delta[j]
        if program.rounding_scale:
            weights[j] = np.rint(weights[j] * program.rounding_scale) / program.rounding_scale
        summation.max_weights[j] = max(summation.max_weights[j], abs(weights[j]))


@_jitable
def _copy_vector(source: Floats, destination: Floats) -> None:
    for j in range(len(destination)):
        destination[j] = source[j]


@compile_kernel
def train(
    program: Program, summation: Summation, buffers: Buffers, epoch_cost: int, max_cost: int
) -> tuple[int, int, int, bool, int]:
    """Return (epoch count, visit count, update count, converged, cost in multiplications).

    Stops as soon as the cost exceeds `max_cost`.
    """
    weights, order = buffers.weights, program.order
    scoring_weights = buffers.epoch_start_weights if program.stale_scores else weights
    epoch = visit_count = update_count = cost = 0
    mistake_count, min_error_count = 1, len(program.rows) + 1
    while mistake_count and epoch < program.max_epochs and cost <= max_cost:
        shuffle_order(order, program.seed, epoch + 1)
        _copy_vector(weights, buffers.epoch_start_weights)
        mistake_count = 0
        for i in order:
            update_by_sign = program.update_table[program.targets[i]]
            if _is_mistake(
                summation, scoring_weights, program.rows[i], update_by_sign, update_count
            ):
                _apply_update(program, summation, weights, program.deltas[i])
                if update_count < len(buffers.steps):
                    _copy_vector(weights, buffers.steps[update_count])
                    buffers.update_visits[update_count] = visit_count
                update_count += 1
                mistake_count += 1
            visit_count += 1
            for j in range(len(buffers.weight_sum)):
                buffers.weight_sum[j] += weights[j]
            cost = (epoch + 1) * epoch_cost + 4 * summation.sum_count[0] * summation.orders.shape[1]
            if cost > max_cost:
                return epoch, visit_count, update_count, False, cost
            if program.restarts and mistake_count:
                break
        if len(buffers.best_weights):
            error_count = _count_mistakes(
                program, summation, weights, program.error_table, update_count
            )
            if error_count < min_error_count:
                min_error_count = error_count
                _copy_vector(weights, buffers.best_weights)
        if epoch < len(buffers.epoch_end_weights):
            buffers.mistake_counts[epoch] = mistake_count
            _copy_vector(weights, buffers.epoch_end_weights[epoch])
        epoch += 1
    remaining_mistakes = mistake_count and _count_mistakes(
        program, summation, weights, program.update_table, update_count
    )
    return epoch, visit_count, update_count, remaining_mistakes == 0, cost
