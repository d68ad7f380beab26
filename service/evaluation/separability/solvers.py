"""Float solvers for `A·v ≥ thresholds`. Their results are candidates, and need verification."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import LinAlgError, cho_factor, cho_solve, lstsq
from scipy.optimize import nnls

from service.common import Floats
from service.evaluation.separability.compute_budget import ComputeBudget

_MAX_NEWTON_STEPS = 100


class Candidate(NamedTuple):
    solution: Floats | None  # None if the inequalities appear infeasible.
    coefficients: Floats  # Positive for the active, or the conflicting, inequalities.


def solve_min_norm(A: Floats, thresholds: Floats, budget: ComputeBudget) -> Candidate:
    """Find the minimum-norm solution, which has the maximum margin, or a conflict of few rows."""
    is_nonzero = A.any(axis=0)
    height, width = len(A), int(is_nonzero.sum())
    budget.consume_operations(height * width * (1.1 * min(height, width) + 20) + 1e5)
    stacked = np.vstack((A.T[is_nonzero] / (np.abs(A).max() or 1.0), thresholds))
    target = np.append(np.zeros(width), 1.0)
    try:
        coefficients, residual_norm = nnls(stacked, target, maxiter=10 * height)
    except RuntimeError:
        return Candidate(None, np.zeros(height))
    if residual_norm < 1e-13:
        return Candidate(None, coefficients * (coefficients > 1e-12 * coefficients.max()))
    # The residual is a multiple of `v`, but loses most of its precision when the margin is small.
    v, is_active = np.zeros(A.shape[1]), coefficients > 0
    if is_active.any() and width:
        v[is_nonzero] = lstsq(
            A[is_active][:, is_nonzero], thresholds[is_active], lapack_driver="gelsy"
        )[0]
    return Candidate(v, coefficients)


def solve_feasibility(A: Floats, thresholds: Floats, budget: ComputeBudget) -> Candidate:
    """Minimize the squared violations by Newton's method: much faster with many variables.

    At a nonzero minimum, the violations are the coefficients of a conflict.
    """
    v, violations = np.zeros(A.shape[1]), thresholds
    for _ in range(_MAX_NEWTON_STEPS):
        if violations.max() < 0.2:
            return Candidate(v, violations.clip(0))
        is_violated = violations > 0
        try:
            direction = _solve_least_squares(A[is_violated], violations[is_violated], budget)
        except LinAlgError:
            break
        score_deltas = A @ direction
        if np.abs(score_deltas[is_violated]).max() < 1e-11:
            break
        v += direction * _find_step_size(violations, score_deltas)
        violations = thresholds - A @ v
    return Candidate(None, violations * (violations > 1e-8))


def _solve_least_squares(A: Floats, target: Floats, budget: ComputeBudget) -> Floats:
    min_size, max_size = sorted(A.shape)
    budget.consume_operations(
        min_size**2 * (0.02 * max_size + 0.015 * min_size) + 12 * A.size + 3e5
    )
    is_tall = len(A) >= A.shape[1]
    gram = A.T @ A if is_tall else A @ A.T
    # Columns may be dependent, or nearly so. The damping decreases with the gradient.
    gradient = target @ A
    gram[np.diag_indices(min_size)] += 1e-3 * np.abs(gradient).max() + 1e-11 * gram.diagonal().max()
    factor = cho_factor(gram.T, overwrite_a=True, check_finite=False)
    if is_tall:
        return cho_solve(factor, gradient, check_finite=False)
    return cho_solve(factor, target, check_finite=False) @ A


def _find_step_size(violations: Floats, score_deltas: Floats) -> float:
    """Line search on the squared violations, also by Newton's method."""
    step_size = 1.0
    for _ in range(12):
        is_violated = violations > step_size * score_deltas
        if not (curvature := score_deltas[is_violated] @ score_deltas[is_violated]):
            break
        step_size = float(violations[is_violated] @ score_deltas[is_violated] / curvature)
    return step_size
