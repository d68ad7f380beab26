"""The kernel that scores rows for prediction, in exact or float64 arithmetic."""

import math
from collections.abc import Sequence

import numpy as np

from service.common import Floats, Indices
from service.features import polynomial
from service.jit import compile_kernel, jit_inline
from service.learning import matrix
from service.learning.exact import decimals, double_double
from service.learning.exact.weights import ExactWeights

UNDECIDED, OVERFLOW = -1, -2  # In place of a class index.
# By degree: integers below these have products of at most 15 digits.
_MAX_FACTORS = np.array([1, 1e15, 3e7, 1e5])


@compile_kernel
def choose_class(scores: Floats, tie_is_negative: bool) -> int:
    """By the sign of a single score, or else the first highest score."""
    if len(scores) == 1:
        return int(scores[0] > 0 or (scores[0] == 0 and not tie_is_negative))
    top_class = 0
    for k in range(1, len(scores)):
        if scores[k] > scores[top_class]:
            top_class = k
    return top_class


def choose_exact_class(scores: Sequence[float], tie_is_negative: bool) -> int:
    """`choose_class` for Python integers, which may differ by less than a double can resolve."""
    threshold = max(scores) if len(scores) > 1 else 0
    return choose_class(
        np.array([(score > threshold) - (score < threshold) for score in scores], float),
        tie_is_negative,
    )


@jit_inline
def _bound_rounding_error(weights: Floats, features: Floats) -> float:
    max_magnitude = 0.0
    for k in range(len(weights)):
        _, magnitude = matrix.compute_dot_and_magnitude(weights[k], features)
        max_magnitude = max(max_magnitude, magnitude + abs(weights[k, -1]))
    return (len(features) + 8) * 2.0**-51 * max_magnitude + 1e-280


@jit_inline
def _scale_row(row: Floats, decimal_places: int, degree: int, out: Floats) -> bool:
    """Returns whether `decimal_places` scales the row to short enough integers."""
    scale, limit, mismatch_count = decimals.POWERS_OF_TEN[decimal_places], _MAX_FACTORS[degree], 0
    for j in range(len(row)):
        out[j] = np.rint(row[j] * scale)
        mismatch_count += (out[j] / scale != row[j]) | (abs(out[j]) >= limit)
    return mismatch_count == 0 and scale < limit


@jit_inline
def _score_exactly(
    exact: ExactWeights,
    row: Floats,
    decimal_places: int,
    terms: Indices,
    scratch: Floats,
    scores: Floats,
) -> bool:
    """Writes the nearest double to each exact score. False if the row has too many digits."""
    degree, features = terms.shape[1], scratch[0]
    integers = scratch[min(1, degree - 1)]
    if decimal_places == decimals.TOO_MANY_DIGITS or not _scale_row(
        row, decimal_places, degree, integers
    ):
        return False
    if degree > 1:
        polynomial.expand_row(integers, terms, decimals.POWERS_OF_TEN[decimal_places], features)
    features[-1] = decimals.POWERS_OF_TEN[decimal_places * degree]
    for k in range(len(scores)):
        (high, magnitude), low = matrix.compute_dot_and_magnitude(exact.high[k], features), 0.0
        if magnitude >= 2.0**52:  # Below this, integers sum exactly in any order.
            high = magnitude = 0.0
            for j in range(len(features)):
                high, low = double_double.add_product(high, low, exact.high[k, j], features[j])
                high, low = double_double.add_product(high, low, exact.low[k, j], features[j])
                magnitude += abs(exact.high[k, j] * features[j])
            if magnitude >= double_double.EXACT_LIMIT:
                return False
        for divisor in exact.divisors:
            high, low = double_double.divide_pair(high, low, divisor)
        scores[k] = double_double.divide_pair(high, low, features[-1])[0] + 0.0
    return True


@jit_inline
def _is_near_tie(scores: Floats, top_class: int, bound: float) -> bool:
    if len(scores) == 1:
        return abs(scores[0]) < bound
    candidate_count = 0
    for k in range(len(scores)):
        candidate_count += scores[top_class] - scores[k] <= 2 * bound
    return candidate_count > 1


@compile_kernel
def predict_rows(
    X: Floats,
    weights: Floats,
    high: Floats,
    low: Floats,
    divisors: Floats,
    terms: Indices,
    tie_is_negative: bool,
    scratch: Floats,
    scores: Floats,
    indices: Indices,
) -> int:
    """Fills `scores` and `indices`. Returns how many rows are `UNDECIDED` or `OVERFLOW`.

    `high`, `low` and `divisors` are the model's exact weights, or empty.
    """
    exact, is_exact = ExactWeights(high, low, divisors), len(high) > 0
    decimal_places, flagged_count = decimals.TOO_MANY_DIGITS, 0
    for i in range(len(X)):
        row, bound = X[i], 0.0
        # A row usually has the previous row's decimal places, so those are tried first.
        is_scored = _score_exactly(exact, row, decimal_places, terms, scratch, scores[i])
        if is_exact and not is_scored:
            decimal_places = decimals.measure_values(row)[1]
            is_scored = _score_exactly(exact, row, decimal_places, terms, scratch, scores[i])
        if not is_scored:
            if terms.shape[1] > 1:
                polynomial.expand_row(row, terms, 1.0, scratch[1])
                row = scratch[1][:-1]
            for k in range(len(weights)):
                scores[i, k] = matrix.compute_ordered_dot(weights[k], row) + weights[k, -1]
            bound = _bound_rounding_error(weights, row) if is_exact else 0.0
        indices[i] = choose_class(scores[i], tie_is_negative)
        if is_exact and _is_near_tie(scores[i], indices[i], bound):
            indices[i] = UNDECIDED
        for score in scores[i]:
            if not math.isfinite(score):
                indices[i] = OVERFLOW
        flagged_count += indices[i] < 0
    return flagged_count
