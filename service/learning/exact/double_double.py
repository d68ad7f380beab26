"""Double-double numbers: the sum of two doubles, high + low. Integers below 2¹⁰⁰ stay exact."""

from service.common import Floats
from service.jit import compile_kernel, jit_inline
from service.learning.simd import multiply_add_fused

EXACT_LIMIT = 2.0**100


@jit_inline
def add_product(high: float, low: float, left: float, right: float) -> tuple[float, float]:
    product = left * right
    total = high + product
    added = total - high
    low += (high - (total - added)) + (product - added) + multiply_add_fused(left, right, -product)
    high = total + low
    return high, low - (high - total)


@jit_inline
def divide_pair(high: float, low: float, divisor: float) -> tuple[float, float]:
    quotient = high / divisor
    correction = (multiply_add_fused(-quotient, divisor, high) + low) / divisor
    high = quotient + correction
    return high, correction - (high - quotient)


@compile_kernel
def accumulate_products(highs: Floats, lows: Floats, factor: float, values: Floats) -> None:
    for j in range(len(values)):
        highs[j], lows[j] = add_product(highs[j], lows[j], factor, values[j])


@compile_kernel
def round_quotients(highs: Floats, lows: Floats, divisors: Floats, out: Floats) -> None:
    for j in range(len(out)):
        high, low = highs[j], lows[j]
        for divisor in divisors:
            high, low = divide_pair(high, low, divisor)
        out[j] = high + 0.0
