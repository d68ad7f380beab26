"""Recovers from doubles the short decimals that they were parsed from."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, reduce
from operator import mul

import numpy as np

from service.common import Floats, Indices
from service.jit import compile_kernel, jit_inline

# A double distinguishes all decimals of up to 15 digits, and holds powers of ten up to 10²².
DIGIT_LIMIT = 10.0**15
MAX_DECIMAL_PLACES = 22
POWERS_OF_TEN = np.array([float(10**exponent) for exponent in range(MAX_DECIMAL_PLACES + 1)])
TOO_MANY_DIGITS = -1
_BLOCK_SIZE = 512


@lru_cache(maxsize=256)  # Rows repeat their values.
def to_fraction(value: float) -> Fraction:
    """The decimal that the value prints as, so 0.1 gives 1/10."""
    return Fraction(*Decimal(repr(float(value))).as_integer_ratio())


def expand_to_fractions(row: Floats, terms: Indices) -> list[Fraction]:
    """A row's exact features, then the 1 that the bias multiplies. `terms` is an encoder's."""
    values = [*map(to_fraction, row), Fraction(1)]  # A term's `CONSTANT` indexes the 1.
    return [*(reduce(mul, (values[j] for j in term)) for term in terms.tolist()), values[-1]]


@jit_inline
def _has_decimal_places(values: Floats, decimal_places: int) -> bool:
    scale = POWERS_OF_TEN[decimal_places]
    mismatch_count = 0
    if decimal_places == 0:
        for j in range(len(values)):
            mismatch_count += np.rint(values[j]) != values[j]
    else:
        for j in range(len(values)):
            mismatch_count += np.rint(values[j] * scale) / scale != values[j]
    return mismatch_count == 0


@compile_kernel
def measure_values(values: Floats) -> tuple[float, int]:
    """The maximum magnitude of the values, and the decimal places that they need.

    The magnitude is not finite if any value is not. The decimal places are `TOO_MANY_DIGITS` if,
    written with them, some value has more than 15 digits.
    """
    max_bits, decimal_places = np.int64(0), 0
    for start in range(0, len(values), _BLOCK_SIZE):
        block = values[start : start + _BLOCK_SIZE]
        # Magnitudes sort as their bits do, with NaN last; and integer maxima vectorize.
        for j in range(len(block)):
            bits = np.float64(block[j]).view(np.int64) & 0x7FFFFFFFFFFFFFFF
            max_bits = max(max_bits, bits)
        magnitude = np.int64(max_bits).view(np.float64)
        while decimal_places != TOO_MANY_DIGITS:
            if decimal_places > MAX_DECIMAL_PLACES or not (
                magnitude * POWERS_OF_TEN[decimal_places] < DIGIT_LIMIT
            ):
                decimal_places = TOO_MANY_DIGITS
            elif _has_decimal_places(block, decimal_places):
                break
            else:
                decimal_places += 1
    return float(np.int64(max_bits).view(np.float64)), decimal_places


def scale_to_integers(values: Floats, decimal_places: int) -> Floats:
    """The values as integer multiples of their last decimal place."""
    if decimal_places == 0:
        return values
    scaled = values * POWERS_OF_TEN[decimal_places]
    return np.rint(scaled, out=scaled)
