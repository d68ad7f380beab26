"""Computes the decision regions on a two-dimensional slice of the feature space."""

from functools import reduce

import numpy as np
from numpy.polynomial.polynomial import polyvander

from service.common import Floats
from service.learning import Model

GRID_SIZE = 121
_TIE_EPSILON = 1e-12  # Breaks ties, such as all scores under zero weights. Too small to be visible.

AxisLimits = tuple[float, float]


def compute_axis_limits(values: Floats) -> AxisLimits:
    """Return the padded range of `values`, always wide enough to subdivide in float64."""
    low, high = float(values.min()), float(values.max())
    span, magnitude = high - low, max(-low, high)
    padding = max(0.15 * span, 1e-9 * magnitude) if span > 1e-280 else max(1.0, 0.15 * magnitude)
    return low - padding, high + padding


def _compute_node_scores(model: Model, center: Floats, limits: dict[int, AxisLimits]) -> Floats:
    """Return scores indexed by (vector, y, x). Scaling them to [-1, 1] moves no boundary."""
    node_count = model.encoder.degree + 1
    rows = np.tile(center, (node_count, node_count, 1))
    for (column, axis_limits), shape in zip(limits.items(), [(1, -1), (-1, 1)], strict=False):
        rows[..., column] = np.linspace(*axis_limits, node_count).reshape(shape)
    scores = model.predict(rows.reshape(node_count**2, -1))[1]
    return scores.T.reshape(-1, node_count, node_count) / (np.abs(scores).max() or 1.0)


def compute_margins(
    model: Model, center: Floats, limits: dict[int, AxisLimits], class_indices: list[int]
) -> dict[int, Floats]:
    """Return a grid per class: its score minus the best other score, positive where predicted.

    `limits` holds the x and y columns; the others are fixed at `center`. On that slice a score is
    a polynomial, so it is interpolated from a few predictions, for any number of features.
    """
    node_scores, degree = _compute_node_scores(model, center, limits), model.encoder.degree
    powers, node_powers = (
        polyvander(np.linspace(-1, 1, size), degree) for size in (GRID_SIZE, degree + 1)
    )
    interpolation = powers @ np.linalg.inv(node_powers)

    def interpolate_scores(index: int) -> Floats:
        # A tie goes to the class with the lowest index.
        return interpolation @ node_scores[index] @ interpolation.T - index * _TIE_EPSILON

    if len(node_scores) == 1:
        score = interpolate_scores(0)
        score += -_TIE_EPSILON if model.tie == "negative" else _TIE_EPSILON
        return {0: -score, 1: score}
    other_scores = (
        interpolate_scores(i) for i in range(len(node_scores)) if i not in class_indices
    )
    max_other_score = reduce(np.maximum, other_scores, np.full((GRID_SIZE, GRID_SIZE), -np.inf))
    scores = np.array([*map(interpolate_scores, class_indices), max_other_score])
    return {
        class_index: scores[position] - np.delete(scores, position, axis=0).max(axis=0)
        for position, class_index in enumerate(class_indices)
    }
