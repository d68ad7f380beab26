"""Checks whether weights classify every row correctly, reading each float as its exact decimal."""

import math
from typing import Any

import numpy as np

from service.common import Floats
from service.grading import run_trace, simulator
from service.grading.compute_budget import ComputeBudget
from service.grading.reference_runs import ReferenceRuns
from service.learning.exact.decimals import expand_to_fractions, to_fraction


class SeparatorChecker:
    def __init__(self, references: ReferenceRuns, budget: ComputeBudget) -> None:
        self._problem = problem = references.problem
        self._budget = budget
        self._accepted_runs = references.runs if problem.config.keep == "last" else []
        self._rows = simulator.append_bias_column(problem.dataset.matrix)
        self._row_magnitudes = np.abs(self._rows)
        self._underflow_bound = 1e-300 * self._row_magnitudes.sum(axis=1, keepdims=True)
        # One-hot, by row and vector. A binary problem's only vector represents the second class.
        class_indices = np.arange(len(problem.dataset.classes))[-problem.vector_count :]
        self._is_target = problem.dataset.targets[:, None] == class_indices

    def find_misclassified_row(self, weights: Floats, bias: Floats) -> int | None:
        """Return the index of a row on which `weights` and `bias` would make an update, or None."""
        vectors = np.column_stack((weights.reshape(len(bias), -1), bias))
        # A correct float run can converge with a row on the wrong side by a rounding error.
        flattened = run_trace.flatten_vectors(vectors)
        if any(
            run.converged and np.array_equal(flattened, run.final_vector)
            for run in self._accepted_runs
        ):
            return None
        self._budget.consume_operations(2 * len(self._rows) * vectors.size)
        margins, error_bounds = self._compute_margins(vectors)
        if (is_misclassified := (margins < -error_bounds).any(axis=1)).any():
            return int(np.argmax(is_misclassified))
        exact_vectors: Any = [[*map(to_fraction, vector)] for vector in vectors]
        for row_index in np.flatnonzero(~(margins > error_bounds).all(axis=1)).tolist():
            self._budget.consume_operations(simulator.FRACTION_COST * (vectors.size + 8))
            row: Any = expand_to_fractions(
                self._problem.dataset.X[row_index], self._problem.encoder.terms
            )
            if self._is_mistake(row_index, [math.sumprod(vector, row) for vector in exact_vectors]):
                return row_index
        return None

    @np.errstate(all="ignore")  # A score that overflows is recomputed in fractions.
    def _compute_margins(self, vectors: Floats) -> tuple[Floats, Floats]:
        """Return each score's float64 margin (positive if correct), and its error bound."""
        scores, magnitudes = self._rows @ vectors.T, self._row_magnitudes @ np.abs(vectors).T
        error_bounds = (vectors.shape[1] + 8) * 2.0**-51 * magnitudes + self._underflow_bound
        if not self._problem.rule.is_argmax:
            return np.where(self._is_target, scores, -scores), error_bounds
        margins = np.where(self._is_target, np.inf, scores[self._is_target][:, None] - scores)
        return margins, error_bounds + error_bounds[self._is_target][:, None]

    def _is_mistake(self, row_index: int, scores: list[Any]) -> bool:
        if self._problem.rule.is_argmax:
            return not self._is_target[row_index, scores.index(max(scores))]
        mistake_table = simulator.build_mistake_table(self._problem.config.tie)
        return any(
            mistake_table[int(is_target), 1 + (score > 0) - (score < 0)]
            for is_target, score in zip(self._is_target[row_index], scores, strict=True)
        )
