"""Rational linear algebra, for the cases that a rounding error bound cannot decide."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat

from service.common import Counts, Floats
from service.evaluation.separability.compute_budget import ComputeBudget
from service.evaluation.separability.inequalities import (
    Conflict,
    InequalitySystem,
    Proof,
    Separator,
)
from service.learning.exact.decimals import DIGIT_LIMIT, to_fraction

_OPERATIONS_PER_ELEMENT = 5000
_MAX_INTEGER_COEFFICIENT = 10**6


def _to_rationals(values: Iterable[Fraction]) -> list[fmpq]:
    return [fmpq(value.numerator, value.denominator) for value in values]


def _to_floats(values: Iterable[Any], divisor: Any = 1) -> Floats:
    """Raise `OverflowError` if a quotient is outside the float64 range."""
    return np.array([int(q.p) / int(q.q) for q in (fmpq(value) / divisor for value in values)])


def _scale_to_integers(values: list[fmpq]) -> list[int]:
    """Return the smallest integers that have the same ratios as `values`."""
    integers = [int(value) for value in fmpq_mat([values]).numer_denom()[0].entries()]
    divisor = math.gcd(*integers) or 1
    return [value // divisor for value in integers]


def _build_conflict(coefficients: dict[int, fmpq]) -> Conflict:
    integers = _scale_to_integers(list(coefficients.values()))
    divisor = 1 if max(integers) <= _MAX_INTEGER_COEFFICIENT else sum(integers)
    return Conflict(np.array(list(coefficients)), _to_floats(integers, divisor))


class ExactSolver:
    """Solves a system in rational arithmetic, converting each inequality on first use."""

    def __init__(self, system: InequalitySystem, budget: ComputeBudget) -> None:
        self._system, self._budget = system, budget
        self._row_cache: dict[int, list[fmpq]] = {}

    def _build_matrix(self, indices: list[int]) -> fmpq_mat:
        width = self._system.variable_count
        uncached = [i for i in indices if i not in self._row_cache]
        row_cost = _OPERATIONS_PER_ELEMENT * self._system.problem.encoder.degree * (width + 6)
        self._budget.consume_operations(len(uncached) * row_cost + len(indices) * width * 400)
        self._row_cache |= {i: _to_rationals(self._system.build_exact_row(i)) for i in uncached}
        return fmpq_mat([self._row_cache[i] for i in indices])

    def _consume_elimination_cost(self, integer_matrix: Any) -> None:
        bits = max(value.bit_length() for value in integer_matrix.entries()) + 8
        min_size, max_size = sorted((integer_matrix.nrows(), integer_matrix.ncols()))
        self._budget.consume_operations(
            (min_size + 10) ** 2 * max_size * bits * (0.3 + bits / 2000) + 5e4
        )

    def _iter_scores(self, indices: Counts, solution: list[fmpq]) -> Iterator[tuple[int, fmpq]]:
        column = fmpq_mat(len(solution), 1, solution)
        bits = max(value.height_bits() for value in solution)
        for i in indices.tolist():
            self._budget.consume_operations(len(solution) * bits * (2 + bits / 500))
            yield i, (self._build_matrix([i]) * column)[0, 0]

    def compute_min_score(self, indices: Counts, solution: Floats) -> float | None:
        """Return the minimum score over `indices`, or None if `solution` violates one of them."""
        min_score = math.inf
        scores = self._iter_scores(indices, _to_rationals(map(to_fraction, solution.tolist())))
        for (_, score), is_strict in zip(scores, self._system.is_strict(indices), strict=True):
            if score < 0 or (score == 0 and is_strict):
                return None
            min_score = min(min_score, _to_floats([score])[0])
        return min_score

    def find_conflict(self, indices: Counts) -> Conflict | None:
        """Return the first null vector of these inequalities, if its entries share a sign."""
        integer_matrix = self._build_matrix(indices.tolist()).transpose().numer_denom()[0]
        self._consume_elimination_cost(integer_matrix)
        basis, nullity = integer_matrix.nullspace()
        nonzero = {i: basis[row, 0] for row, i in enumerate(indices.tolist()) if basis[row, 0]}
        if not nullity or len({value > 0 for value in nonzero.values()}) != 1:
            return None
        return _build_conflict({i: fmpq(abs(value)) for i, value in nonzero.items()})

    def solve_min_norm(self, thresholds: Floats, initial_active_set: Counts) -> Proof:
        """Return the minimum-norm solution with scores ≥ `thresholds` (0 or 1), or a conflict.

        This is Lawson and Hanson's active-set method for least distance programming.
        """
        multipliers = self._update_multipliers({}, initial_active_set.tolist(), thresholds)
        while True:
            solution, slack = [fmpq(0)] * self._system.variable_count, fmpq(1)
            if multipliers:
                slack -= sum(value for i, value in multipliers.items() if thresholds[i])
                if slack == 0:
                    return _build_conflict(multipliers)
                row = fmpq_mat([list(multipliers.values())]) * self._build_matrix(list(multipliers))
                solution = (row / slack).entries()
            violated = self._find_worst_violation(solution, thresholds, list(multipliers))
            if violated is None:
                return self._build_separator(solution, thresholds)
            multipliers = self._update_multipliers(multipliers, [violated], thresholds)

    def _find_worst_violation(
        self, solution: list[fmpq], thresholds: Floats, active_set: list[int]
    ) -> int | None:
        divisor = max(1, *map(abs, solution))
        slack = self._system.bound_scores(_to_floats(solution, divisor), self._budget)
        slack -= thresholds * np.nextafter(_to_floats([1], divisor)[0], np.inf)
        slack[active_set] = np.inf
        uncertain = np.flatnonzero(~(slack >= 0))
        scores = self._iter_scores(uncertain[np.argsort(slack[uncertain], kind="stable")], solution)
        return next((i for i, score in scores if score < int(thresholds[i])), None)

    def _update_multipliers(
        self, multipliers: dict[int, fmpq], new_indices: list[int], thresholds: Floats
    ) -> dict[int, fmpq]:
        """Step towards the least-squares multipliers, and drop each one that reaches zero."""
        multipliers = multipliers | dict.fromkeys(new_indices, fmpq(0 if multipliers else 1))
        while multipliers:
            indices = list(multipliers)
            A, b = self._build_matrix(indices), fmpq_mat([[int(thresholds[i])] for i in indices])
            self._budget.consume_operations(10 * len(indices) ** 2 * (A.ncols() + 100))
            gram = A * A.transpose() + b * b.transpose()
            self._consume_elimination_cost(gram.numer_denom()[0])
            try:
                target = dict(zip(indices, gram.solve(b).entries(), strict=True))
            except ZeroDivisionError:  # Only the initial active set can be linearly dependent.
                return {}
            step_limits = [c / (c - target[i]) for i, c in multipliers.items() if target[i] <= 0]
            if not step_limits:
                return target
            stepped = {i: c + min(step_limits) * (target[i] - c) for i, c in multipliers.items()}
            multipliers = {i: c for i, c in stepped.items() if c > 0}
        return multipliers

    def _build_separator(self, solution: list[fmpq], thresholds: Floats) -> Separator:
        """Scale to integers if they fit float64: a row on the boundary tolerates no rounding."""
        max_integer = max(map(abs, _scale_to_integers(solution)))
        max_magnitude = max(map(abs, solution))
        if self._system.has_fixed_bias:
            divisor = solution[-1]
        elif max_magnitude and max_integer < DIGIT_LIMIT:
            divisor = max_magnitude / max_integer
        else:
            divisor = max_magnitude or fmpq(1)
        floats, exact = _to_floats(solution, divisor), [value / divisor for value in solution]
        is_rounded = _to_rationals(map(to_fraction, floats.tolist())) != exact
        return Separator(floats, _to_floats([int(thresholds.min())], divisor)[0], is_rounded)
