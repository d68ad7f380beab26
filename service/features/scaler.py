"""Standardization: converts features to z-scores, and weights between the two scales."""

import math
from typing import NamedTuple, Self

import numpy as np

from service.common import Floats
from service.jit import compile_kernel


@compile_kernel
def _compute_moments(rows: Floats, means: Floats, scales: Floats) -> None:
    # Sums in row order, for the same bits on every machine; and sums offsets from the first row,
    # so that a constant column standardizes to exactly zero.
    row_count, feature_count = rows.shape
    for i in range(row_count):
        for j in range(feature_count):
            means[j] += rows[i, j] - rows[0, j]
    for j in range(feature_count):
        means[j] = rows[0, j] + means[j] / row_count
    for i in range(row_count):
        for j in range(feature_count):
            scales[j] += (rows[i, j] - means[j]) * (rows[i, j] - means[j])
    for j in range(feature_count):
        deviation = math.sqrt(scales[j] / row_count)
        scales[j] = deviation if deviation > 0 else 1.0


class Scaler(NamedTuple):
    means: Floats
    scales: Floats  # Each feature's standard deviation, or 1 if it is constant.

    @classmethod
    def fit(cls, features: Floats) -> Self:
        scaler = cls(np.zeros(features.shape[1]), np.zeros(features.shape[1]))
        _compute_moments(features, *scaler)
        return scaler

    @np.errstate(all="ignore")  # Training rejects an overflow by name.
    def transform(self, features: Floats) -> Floats:
        centered = features - self.means
        return np.divide(centered, self.scales, out=centered)

    def to_raw_weights(self, weights: Floats) -> Floats:
        """Weights for z-scores, with the bias last, as the equivalent for raw features."""
        raw = weights[..., :-1] / self.scales
        return np.concatenate((raw, weights[..., -1:] - self._compute_offset(raw)), axis=-1) + 0.0

    @np.errstate(all="ignore")
    def to_standardized_weights(self, weights: Floats) -> Floats:
        """The inverse of `to_raw_weights`, up to rounding."""
        raw = weights[..., :-1]
        bias = weights[..., -1:] + self._compute_offset(raw)
        return np.concatenate((raw * self.scales, bias), axis=-1) + 0.0

    def _compute_offset(self, raw_weights: Floats) -> Floats:
        # `cumsum` adds in the same order on every machine, which `sum` and `@` do not.
        return np.cumsum(raw_weights * self.means, axis=-1)[..., -1:]
