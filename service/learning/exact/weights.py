"""Weights as exact fractions."""

import math
from typing import NamedTuple, Self

import numpy as np

from service.common import Floats
from service.learning.exact import decimals, double_double


class ExactWeights(NamedTuple):
    """The integers `high + low`, divided by the product of `divisors`."""

    high: Floats
    low: Floats
    divisors: Floats  # A power of ten, preceded by the visit count if the weights are a mean.

    @classmethod
    def from_decimals(cls, weights: Floats) -> Self | None:
        """None if a weight has too many digits."""
        decimal_places = decimals.measure_values(weights.ravel())[1]
        if decimal_places == decimals.TOO_MANY_DIGITS:
            return None
        high = decimals.scale_to_integers(weights, decimal_places)
        return cls(high, np.zeros_like(high), decimals.POWERS_OF_TEN[[decimal_places]])

    @classmethod
    def from_integers(cls, numerators: list[list[int]], denominator: int) -> Self | None:
        """None unless `denominator` is a power of ten times an integer below 2⁵³."""
        exponents = range(decimals.MAX_DECIMAL_PLACES + 1)
        unit = max(10**exponent for exponent in exponents if denominator % 10**exponent == 0)
        if denominator // unit >= 2**53:
            return None
        high = np.array(numerators, float)
        low = np.array([[value - int(float(value)) for value in row] for row in numerators], float)
        return cls(high, low, np.array([denominator // unit, unit], float))

    @property
    def denominator(self) -> int:
        return math.prod(map(int, self.divisors))

    def list_numerators(self) -> list[list[int]]:
        return [
            [int(high) + int(low) for high, low in zip(highs, lows, strict=True)]
            for highs, lows in zip(self.high.tolist(), self.low.tolist(), strict=True)
        ]

    def to_floats(self) -> Floats:
        out = np.empty_like(self.high)
        double_double.round_quotients(
            self.high.ravel(), self.low.ravel(), self.divisors, out.ravel()
        )
        return out
