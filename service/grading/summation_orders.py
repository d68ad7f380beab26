"""The common orders in which programs sum a floating-point dot product.

Each order is a list of register-machine instructions, generated for one feature count. The
results are therefore bit-identical on every machine, whichever BLAS the service itself uses.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

import numpy as np

from service.common import Floats, Indices
from service.jit import jit_internal
from service.learning.simd import multiply_add_fused

# An instruction is (opcode, register, operand). The operand is a term index, or for MERGE a
# register. ADD_COMPENSATED tracks the sum's rounding error, and ADD_EXTENDED the product's too.
STOP, ADD, FMA, MERGE, ADD_COMPENSATED, ADD_EXTENDED = range(6)
REGISTER_COUNT = 40
Instructions = list[tuple[int, int, int]]
Terms = Sequence[int]


def _emit_sequential(terms: Terms, opcode: int = ADD, lane_count: int = 1) -> Instructions:
    return [(opcode, index % lane_count, term) for index, term in enumerate(terms)]


def _emit_reversed(terms: Terms) -> Instructions:
    return _emit_sequential(terms[::-1])


def _emit_contracted(terms: Terms) -> Instructions:
    """`X @ w` on short rows, with FMA: it rounds the second product, not the first."""
    return _emit_sequential([*terms[1:2], *terms[:1], *terms[2:]], FMA)


def _emit_compensated(terms: Terms, opcode: int) -> Instructions:
    return [*_emit_sequential(terms, opcode), (MERGE, 0, 1)]


def _emit_reduction(strides: Sequence[int]) -> Instructions:
    """Add pairs of lanes at each stride in order, leaving the total in lane 0."""
    lanes, merges = list(range(2 ** len(strides))), []
    for stride in strides:
        lanes = [lane for lane in lanes if not lane & stride]
        merges += [(MERGE, lane, lane + stride) for lane in lanes]
    return merges


def _emit_vectorized(
    terms: Terms, opcode: int, strides: Sequence[int], block_size: int = 0, tail_opcode: int = 0
) -> Instructions:
    """Sum full blocks in SIMD lanes, then the remaining terms sequentially."""
    lane_count = 2 ** len(strides)
    tail_start = len(terms) - len(terms) % (block_size or lane_count)
    blocks = _emit_sequential(terms[:tail_start], opcode, lane_count) + _emit_reduction(strides)
    return blocks + _emit_sequential(terms[tail_start:], tail_opcode or opcode)


def _emit_pairwise(terms: Terms, base_register: int = 0) -> Instructions:
    """NumPy's `sum`: eight lanes, and recursion on each half above 128 terms."""
    if len(terms) <= 128:
        return [
            (opcode, register + base_register, operand + base_register * (opcode == MERGE))
            for opcode, register, operand in _emit_vectorized(terms, ADD, (1, 2, 4))
        ]
    midpoint = len(terms) // 16 * 8
    return [
        *_emit_pairwise(terms[:midpoint], base_register),
        *_emit_pairwise(terms[midpoint:], base_register + 1),
        (MERGE, base_register, base_register + 1),
    ]


def _emit_avx512(terms: Terms) -> Instructions:
    """OpenBLAS with AVX-512: blocks of 32, then one block of 16, then sequentially."""
    end_32, end_16 = len(terms) // 32 * 32, len(terms) // 16 * 16
    lanes = [8 * vector + lane for vector in range(4) for lane in range(4)]
    return [
        *_emit_sequential(terms[:end_32], FMA, 32),
        *((MERGE, lane, lane + 4) for lane in lanes),
        *((FMA, lane, term) for lane, term in zip(lanes, terms[end_32:end_16], strict=False)),
        *((MERGE, lane % 8, lane) for lane in lanes[4:]),
        *_emit_reduction((2, 1)),
        *_emit_sequential(terms[end_16:], FMA),
    ]


def _emit_sse2(terms: Terms) -> Instructions:
    """OpenBLAS with only SSE2: four two-lane vectors, which also accumulate the remaining terms."""
    end_2, end_4 = len(terms) // 2 * 2, len(terms) // 4 * 4
    return [
        *_emit_sequential(terms[:end_4], ADD, 8),
        *_emit_sequential(terms[end_4:end_2], ADD, 2),
        *_emit_sequential(terms[end_2:]),
        *_emit_reduction((2, 4, 1)),
    ]


def _emit_strided_sse2(terms: Terms) -> Instructions:
    tail_start = len(terms) // 4 * 4
    return [
        *_emit_sequential(terms[:tail_start], ADD, 4),
        *_emit_sequential(terms[tail_start:]),
        *_emit_reduction((1, 2)),
    ]


def _emit_strided(terms: Terms, opcode: int) -> Instructions:
    """OpenBLAS on a row of a column-major array, as from pandas: two accumulators of pairs."""
    tail_start, pair_sums = len(terms) // 4 * 4, []
    for block_start in range(0, tail_start, 4):
        for lane in (0, 1):
            first, second = terms[block_start + lane], terms[block_start + lane + 2]
            pair_sums += [(ADD, 2, first), (ADD, 2, second), (MERGE, lane, 2)]
    return [*pair_sums, *_emit_sequential(terms[tail_start:], opcode), (MERGE, 0, 1)]


def _iter_emitters() -> Iterator[Callable[[Terms], Instructions]]:
    yield from (
        _emit_sequential,
        partial(_emit_sequential, opcode=FMA),  # Most BLAS libraries, on short rows.
        partial(_emit_compensated, opcode=ADD_COMPENSATED),  # `math.fsum`; `sum` in Python 3.12+.
        partial(_emit_compensated, opcode=ADD_EXTENDED),  # `math.sumprod`.
        _emit_reversed,
        _emit_contracted,
        _emit_pairwise,
        _emit_avx512,
        _emit_sse2,
        _emit_strided_sse2,
        # OpenBLAS with SSE4.
        partial(_emit_vectorized, opcode=ADD, strides=(2, 4, 1), block_size=16),
    )
    for opcode in (ADD, FMA):
        yield partial(_emit_strided, opcode=opcode)
        # OpenBLAS with AVX or AVX2.
        yield partial(_emit_vectorized, opcode=opcode, strides=(2, 4, 8, 1), tail_opcode=ADD)
        for strides in ((1,), (2, 1), (4, 2, 1)):  # Any other SIMD unit.
            yield partial(_emit_vectorized, opcode=opcode, strides=strides)
            yield partial(_emit_vectorized, opcode=opcode, strides=strides, block_size=1)


def _compute_expression_id(instructions: Instructions, node_ids: dict[tuple[int, ...], int]) -> int:
    """Value numbering: two instruction lists share an ID only if they compute the same value."""

    def get_node_id(*node: int) -> int:
        return node_ids.setdefault(node, len(node_ids) + 1)

    def get_sum_id(left: int, right: int) -> int:
        return get_node_id(MERGE, *sorted((left, right))) if left and right else left or right

    registers = [0] * REGISTER_COUNT
    for opcode, register, operand in instructions:
        if opcode == MERGE:
            registers[register] = get_sum_id(registers[register], registers[operand])
            registers[operand] = 0
        elif opcode == ADD or (opcode == FMA and not registers[register]):
            registers[register] = get_sum_id(registers[register], get_node_id(ADD, operand))
        else:
            registers[register] = get_node_id(opcode, registers[register], operand)
    return registers[0]


@lru_cache(maxsize=8)
def build_summation_orders(feature_count: int) -> Indices:
    """Return every distinct order for `feature_count` products and a bias, padded with STOP."""
    products, bias = list(range(feature_count)), feature_count
    distinct_orders: dict[int, Instructions] = {}
    node_ids: dict[tuple[int, ...], int] = {}
    for emit in _iter_emitters():
        for order in (
            [*emit(products), (ADD, 0, bias)],
            emit([bias, *products]),
            emit([*products, bias]),
        ):
            distinct_orders.setdefault(_compute_expression_id(order, node_ids), order)
    padded_orders = np.full(
        (len(distinct_orders), max(map(len, distinct_orders.values())), 3), STOP, np.int32
    )
    for padded_order, order in zip(padded_orders, distinct_orders.values(), strict=True):
        padded_order[: len(order)] = order
    return padded_orders


@jit_internal
def compute_score(instructions: Indices, weights: Floats, row: Floats, registers: Floats) -> float:
    """Execute one summation order. `registers` must be all zero on entry, and is on return."""
    for i in range(len(instructions)):
        opcode, register, operand = instructions[i, 0], instructions[i, 1], instructions[i, 2]
        if opcode == STOP:
            break
        if opcode == MERGE:
            registers[register] += registers[operand]
            registers[operand] = 0.0
        elif opcode == FMA:
            registers[register] = multiply_add_fused(
                weights[operand], row[operand], registers[register]
            )
        else:
            previous, product = registers[register], weights[operand] * row[operand]
            registers[register] = total = previous + product
            if opcode != ADD:  # TwoSum: register 1 accumulates the rounding error.
                added = total - previous
                registers[1] += (previous - (total - added)) + (product - added)
            if opcode == ADD_EXTENDED:
                registers[1] += multiply_add_fused(weights[operand], row[operand], -product)
    score, registers[0] = registers[0], 0.0
    return score
