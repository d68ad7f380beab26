"""Operations between a weight vector and a row. All scoring and updating is built on these.

None of them touches the bias. A padded weight matrix has one vector per row: the weights, zeros
up to a multiple of `LANE_COUNT`, and the bias last.
"""

import numpy as np

from service.common import Floats
from service.jit import compile_kernel, jit_inline, jit_reassociate
from service.learning.simd import (
    LANE_COUNT,
    add_product,
    fill_lanes,
    load_lanes,
    load_tail,
    prefetch_element,
    store_lanes,
    sum_lanes,
)

NO_ROW = -1


@jit_inline
def compute_dot(weights: Floats, k: int, rows: Floats, i: int, prefetch_index: int) -> float:
    """Padded vector `k` times row `i`, summed in any order.

    Also prefetches the row `prefetch_index`: the processor alone streams rows at half the speed.
    """
    width = rows.shape[1]
    even = odd = fill_lanes(0.0)
    j = 0
    while j + 2 * LANE_COUNT <= width:
        middle = j + LANE_COUNT
        if prefetch_index != NO_ROW:
            prefetch_element(rows, prefetch_index, j)
            prefetch_element(rows, prefetch_index, middle)
        even = add_product(even, load_lanes(weights, k, j), load_lanes(rows, i, j))
        odd = add_product(odd, load_lanes(weights, k, middle), load_lanes(rows, i, middle))
        j += 2 * LANE_COUNT
    if prefetch_index != NO_ROW:
        prefetch_element(rows, prefetch_index, j)
        prefetch_element(rows, prefetch_index, width - 1)
    if j + LANE_COUNT <= width:
        even = add_product(even, load_lanes(weights, k, j), load_lanes(rows, i, j))
        j += LANE_COUNT
    odd = add_product(odd, load_lanes(weights, k, j), load_tail(rows, i, j, width - j))
    return sum_lanes(even, odd)


@jit_inline
def compute_dot_pair(
    weights: Floats, k: int, other: int, rows: Floats, i: int
) -> tuple[float, float]:
    """`compute_dot` for two vectors, which share each load of the row."""
    width = rows.shape[1]
    first = second = zero = fill_lanes(-0.0)
    j = 0
    while j + LANE_COUNT <= width:
        first = add_product(first, load_lanes(weights, k, j), load_lanes(rows, i, j))
        second = add_product(second, load_lanes(weights, other, j), load_lanes(rows, i, j))
        j += LANE_COUNT
    tail = load_tail(rows, i, j, width - j)
    return (
        sum_lanes(add_product(first, load_lanes(weights, k, j), tail), zero),
        sum_lanes(add_product(second, load_lanes(weights, other, j), tail), zero),
    )


@compile_kernel
def compute_ordered_dot(vector: Floats, row: Floats) -> float:
    """Summed left to right, which defines float64 arithmetic."""
    total = 0.0
    for j in range(len(row)):
        total += vector[j] * row[j]
    return total


@jit_inline
def compute_integer_dot(vector: Floats, row: Floats) -> np.int64:
    """Of integers held in doubles. Exact modulo 2⁶⁴."""
    total = np.int64(0)
    for j in range(len(row)):
        total += np.int64(vector[j]) * np.int64(row[j])
    return total


@jit_reassociate
def compute_dot_and_magnitude(vector: Floats, row: Floats) -> tuple[float, float]:
    """The sum of the products, in any order, and the sum of their absolute values."""
    total = magnitude = 0.0
    for j in range(len(row)):
        total += vector[j] * row[j]
        magnitude += abs(vector[j] * row[j])
    return total, magnitude


@jit_inline
def add_row(weights: Floats, k: int, rows: Floats, i: int, factor: float) -> None:
    width, factors = rows.shape[1], fill_lanes(factor)
    j = 0
    while j + LANE_COUNT <= width:
        store_lanes(
            weights, k, j, add_product(load_lanes(weights, k, j), factors, load_lanes(rows, i, j))
        )
        j += LANE_COUNT
    if j < width:
        tail = add_product(load_lanes(weights, k, j), factors, load_tail(rows, i, j, width - j))
        store_lanes(weights, k, j, tail)


@jit_inline
def prefetch_row(rows: Floats, i: int) -> None:
    for j in range(0, rows.shape[1] + LANE_COUNT - 1, LANE_COUNT):
        prefetch_element(rows, i, j)


def pad_weights(weights: Floats) -> Floats:
    """A padded copy, aligned to cache lines."""
    vector_count, feature_count = weights.shape[0], weights.shape[1] - 1
    width = -(-feature_count // LANE_COUNT) * LANE_COUNT + LANE_COUNT
    buffer = np.zeros(vector_count * width + LANE_COUNT)
    offset = -buffer.ctypes.data // 8 % LANE_COUNT
    padded = buffer[offset : offset + vector_count * width].reshape(vector_count, width)
    padded[:, :feature_count] = weights[:, :-1]
    padded[:, -1] = weights[:, -1]
    return padded
