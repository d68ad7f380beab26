"""The "no update" condition as inequalities `a·v > 0`, or `≥ 0` where a tie is correct.

A solution `v` holds each vector's weights, then the bias variables: the biases if they are learned,
none if they have no effect, and otherwise one multiplier of the fixed biases. A final inequality
then keeps that multiplier positive.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from service.common import Counts, Floats
from service.evaluation.separability.compute_budget import ComputeBudget
from service.features import Scaler
from service.learning import Problem
from service.learning.exact.decimals import expand_to_fractions, to_fraction

EPSILON = 2.0**-52
UNDERFLOW = 1e-300


class Separator(NamedTuple):
    solution: Floats
    min_score: float  # A lower bound on every row's exact score.
    is_rounded: bool = False  # A rational vector was verified, and `solution` is its rounding.


class Conflict(NamedTuple):
    """Inequalities, at least one of them strict, whose weighted sum is `0 > 0`."""

    indices: Counts
    coefficients: Floats


# A certificate of feasibility or infeasibility. Only rigorous verification creates one.
Proof = Separator | Conflict


class InequalitySystem:
    """One inequality per row for one weight vector; under argmax, one per row and rival class."""

    def __init__(self, problem: Problem, vector_index: int = 0) -> None:
        config = problem.config
        self.problem, self._targets = problem, problem.dataset.targets
        self.is_argmax = problem.rule.is_argmax
        self.vector_count = problem.vector_count if self.is_argmax else 1
        self.vector_slice = slice(vector_index, vector_index + self.vector_count)
        self._biases = biases = problem.initial_weights[self.vector_slice, -1]
        offsets = biases - biases[0] if self.is_argmax else biases
        self.has_learned_bias = config.fit_bias
        self.has_fixed_bias = not config.fit_bias and bool(offsets.any())
        self._bias_magnitude = float(np.abs(biases).max()) if self.has_fixed_bias else 0.0
        self.weight_count = self.vector_count * problem.feature_count
        self.variable_count = self.weight_count + (
            self.vector_count if config.fit_bias else self.has_fixed_bias
        )
        self.row_inequality_count = problem.row_count * self.vector_count
        self.inequality_count = self.row_inequality_count + self.has_fixed_bias
        self._scan_cost = (
            problem.row_count * problem.feature_count * (0.5 + 0.05 * self.vector_count) + 5e4
        )
        # Under argmax, the cost reflects the scores' memory more than their time.
        self._scan_cost += self.inequality_count * (100 if self.is_argmax else 10)
        # Shifting a learned bias, or scaling the weights against one threshold, breaks any tie.
        self._is_always_strict = (
            config.fit_bias
            or config.tie == "mistake"
            or (self.has_fixed_bias and not self.is_argmax)
        )

    @cached_property
    def _label_signs(self) -> Floats:
        positive_class = self.vector_slice.start + (self.problem.vector_count == 1)
        return 2.0 * (self._targets == positive_class) - 1.0

    def split_indices(self, indices: Counts) -> tuple[Counts, Counts]:
        return np.divmod(np.minimum(indices, self.row_inequality_count - 1), self.vector_count)

    def get_raw_rows(self, indices: Counts) -> Floats:
        return self.problem.dataset.X[self.split_indices(indices)[0]]

    def _get_features(self, indices: Counts) -> Floats:
        return self.problem.get_features(self.split_indices(indices)[0])

    def sample_indices(self, size: int) -> Counts:
        """Sample by the golden ratio, since a fixed stride could match a period in the labels."""
        total, indices = self.inequality_count, np.arange(size)
        if size < total:
            indices = np.unique((indices * 0.6180339887498949 % 1 * total).astype(np.int64))
        return indices[
            self._get_signs(indices).any(axis=1) | (indices == self.row_inequality_count)
        ]

    def _get_signs(self, indices: Counts) -> Floats:
        """Return the coefficient of each vector's score in each inequality: 1, -1 or 0."""
        rows, rivals = self.split_indices(indices)
        if self.is_argmax:
            classes = np.arange(self.vector_count)
            signs = 1.0 * (self._targets[rows, None] == classes) - (rivals[:, None] == classes)
        else:
            signs = self._label_signs[rows, None]
        return signs * (indices < self.row_inequality_count)[:, None]

    def is_strict(self, indices: Counts) -> NDArray[np.bool_]:
        if self._is_always_strict:
            return np.ones(len(indices), np.bool_)
        rows, rivals = self.split_indices(indices)
        if self.is_argmax:
            return (rivals < self._targets[rows]) | (indices == self.row_inequality_count)
        return self._label_signs[rows] != self.problem.rule.tie_sign

    def build_matrix(
        self, indices: Counts, scaler: Scaler | None = None, absolute: bool = False
    ) -> Floats:
        """One row per inequality. With `absolute`, the magnitudes that scale rounding errors."""
        x, signs, biases = self._get_features(indices), self._get_signs(indices), self._biases
        if scaler:
            x = scaler.transform(x)
        if absolute:
            x, signs, biases = np.abs(x), np.abs(signs), np.abs(biases)
        A = np.empty((len(indices), self.variable_count))
        A[:, : self.weight_count] = (signs[:, :, None] * x[:, None, :]).reshape(len(indices), -1)
        if self.has_learned_bias:
            A[:, self.weight_count :] = signs
        elif self.has_fixed_bias:
            A[:, -1] = np.where(
                indices < self.row_inequality_count, signs @ biases, self._bias_magnitude
            )
            A[:, -1] /= self._bias_magnitude if scaler else 1.0
        return A

    def build_exact_row(self, index: int) -> list[Fraction]:
        """Return one row of `build_matrix` exactly, from the input's decimal values."""
        indices = np.array([index])
        x = expand_to_fractions(self.get_raw_rows(indices)[0], self.problem.encoder.terms)[:-1]
        signs, row = [int(sign) for sign in self._get_signs(indices)[0]], []
        for sign in signs:
            row += x if sign > 0 else [-value for value in x] if sign else [Fraction(0)] * len(x)
        if self.has_learned_bias:
            row += map(Fraction, signs)
        elif self.has_fixed_bias:
            offset = to_fraction(self._bias_magnitude * (index == self.row_inequality_count))
            biases = zip(signs, self._biases, strict=True)
            row.append(sum((sign * to_fraction(bias) for sign, bias in biases), start=offset))
        return row

    def compute_scores(
        self, solution: Floats, budget: ComputeBudget, absolute: bool = False
    ) -> Floats:
        """Return `A @ solution` for all inequalities; infinity for a row's own class as rival."""
        x, vectors = self.problem.features, self.unpack_weights(solution)
        budget.consume_operations(self._scan_cost + 2 * x.size * absolute)
        if not self.has_learned_bias:
            vectors[:, -1] *= solution[-1] if self.has_fixed_bias else 0.0
        if absolute:
            x, vectors = np.abs(x), np.abs(vectors)
        if self.is_argmax:
            scores = x @ vectors[:, :-1].T + vectors[:, -1]
            true_class = np.arange(len(x)), self._targets
            scores = scores[true_class][:, None] + (scores if absolute else -scores)
            scores[true_class] = 0.0 if absolute else np.inf
        else:
            scores = x @ vectors[0, :-1] + vectors[0, -1]
            scores *= 1.0 if absolute else self._label_signs
        bias_score = (abs(solution[-1]) if absolute else solution[-1]) * self._bias_magnitude
        return np.append(scores, bias_score) if self.has_fixed_bias else scores.ravel()

    def bound_scores(self, solution: Floats, budget: ComputeBudget) -> Floats:
        """Lower-bound the exact scores, for any values that round to the rows and `solution`."""
        scores, problem = self.compute_scores(solution, budget), self.problem
        max_feature = problem.scaled.max_magnitude / problem.scaled.unit
        if scaler := problem.encoder.scaler:
            raw_magnitudes = max_feature * scaler.scales + np.abs(scaler.means)
            max_feature = 2 * float(raw_magnitudes.max(initial=1.0))
        l1_norm = float(np.abs(solution).sum())
        max_score = l1_norm * max_feature + 2 * abs(solution[-1]) * self._bias_magnitude
        relative_error = (problem.feature_count + 16) * EPSILON
        underflow_error = UNDERFLOW * (l1_norm + self.variable_count) * max_feature
        if relative_error * max_score < 1e-7 * abs(scores.min()):
            return scores - (relative_error * max_score + underflow_error)
        return scores - (
            relative_error * self.compute_scores(solution, budget, absolute=True) + underflow_error
        )

    def fit_scaler(self, indices: Counts) -> Scaler:
        """Equalize these rows' column magnitudes, to condition the float solvers' input.

        Scaling changes margins, but not separability.
        """
        x = self._get_features(indices)
        shift = x[0] + (x - x[0]).mean(axis=0) if self.has_learned_bias else np.zeros(x.shape[1])
        scale = np.abs(x - shift).max(axis=0)
        return Scaler(shift, np.where(scale > UNDERFLOW, scale, 1.0))

    def get_training_scaler(self) -> Scaler:
        """Return the scaler that training uses, in which the convergence theorem applies."""
        count = self.problem.feature_count
        return self.problem.encoder.scaler or Scaler(np.zeros(count), np.ones(count))

    def unscale_solution(self, solution: Floats, scaler: Scaler) -> tuple[Floats, float]:
        """Return the solution for unscaled rows, and the divisor that restored its fixed bias."""
        weights = solution[: self.weight_count].reshape(self.vector_count, -1) / scaler.scales
        bias_variables = solution[self.weight_count :]
        if self.has_learned_bias:
            bias_variables = bias_variables - weights @ scaler.means
        else:  # Empty, unless the bias is fixed.
            bias_variables = bias_variables / self._bias_magnitude
        divisor = float(bias_variables[0]) if self.has_fixed_bias and bias_variables[0] > 0 else 1.0
        return np.concatenate((weights.ravel(), bias_variables)) / divisor, divisor

    def unpack_weights(self, solution: Floats) -> Floats:
        weights = solution[: self.weight_count].reshape(self.vector_count, -1)
        biases = solution[self.weight_count :] if self.has_learned_bias else self._biases
        return np.column_stack((weights, biases)) + 0.0

    def pack_weights(self, all_vectors: Floats) -> Floats:
        vectors = all_vectors[self.vector_slice]
        biases = vectors[:, -1] if self.has_learned_bias else np.ones(int(self.has_fixed_bias))
        return np.concatenate((vectors[:, :-1].ravel(), biases))


def build_systems(problem: Problem) -> Iterator[InequalitySystem]:
    """The problem is separable if and only if every returned system is feasible."""
    return (
        InequalitySystem(problem, index)
        for index in range(1 if problem.rule.is_argmax else problem.vector_count)
    )
