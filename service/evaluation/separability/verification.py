"""Verifies a float solver's candidate: by a rounding error bound, or else in exact arithmetic."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve_triangular
from scipy.linalg.lapack import dpstrf

from service.common import Counts, Floats
from service.evaluation.separability.compute_budget import ComputeBudget
from service.evaluation.separability.exact import ExactSolver
from service.evaluation.separability.inequalities import (
    EPSILON,
    UNDERFLOW,
    Conflict,
    InequalitySystem,
    Separator,
)
from service.learning.exact import decimals

# A product of three values of this magnitude does not underflow.
_MIN_SAFE_MAGNITUDE = 1e-90
_DENOMINATOR = 1000  # Of the coefficients that express one column in terms of the others.


def verify_separator(
    system: InequalitySystem, solution: Floats, budget: ComputeBudget, max_exact_elements: int = 0
) -> Separator | None:
    """`min_score` is exact if the lowest-scoring rows have at most `max_exact_elements`."""
    if system.has_fixed_bias and solution[-1] != 1:
        return None
    lower_bounds = system.bound_scores(solution, budget)[: system.row_inequality_count]
    min_score = float(lower_bounds.min())
    if not math.isfinite(min_score):
        return None
    uncertain = np.flatnonzero(lower_bounds <= max(min_score, 0) * 1.001)
    if min_score > 0 and len(uncertain) * system.variable_count > max_exact_elements:
        return Separator(solution, min_score)
    exact_min = ExactSolver(system, budget).compute_min_score(
        uncertain[np.argsort(lower_bounds[uncertain])], solution
    )
    lower_bounds[uncertain] = np.inf
    return (
        None
        if exact_min is None
        else Separator(solution, min(exact_min, float(lower_bounds.min())))
    )


def verify_conflict(
    system: InequalitySystem, indices: Counts, coefficients: Floats, budget: ComputeBudget
) -> Conflict | None:
    if _is_near_exact_conflict(system, indices, coefficients, budget):
        return Conflict(indices, coefficients / coefficients.sum())
    return (
        ExactSolver(system, budget).find_conflict(indices)
        if len(indices) <= system.variable_count + 1
        else None
    )


def _is_near_exact_conflict(
    system: InequalitySystem, indices: Counts, coefficients: Floats, budget: ComputeBudget
) -> bool:
    raw_magnitudes = np.abs(system.get_raw_rows(indices))
    if ((raw_magnitudes > 0) & (raw_magnitudes < _MIN_SAFE_MAGNITUDE)).any():
        return False
    A, magnitudes = system.build_matrix(indices), system.build_matrix(indices, absolute=True)
    # The error bound needs full column rank. Dependent columns cancel whenever the others do.
    required = _mask_required_columns(system, indices, magnitudes)
    if not required.any():
        return False
    A, magnitudes = A[:, required], magnitudes[:, required]
    operation_count = A.size * (0.06 * A.shape[1] + 30)
    budget.consume_operations(operation_count)
    if _can_cancel_rows(A, magnitudes, coefficients):
        return True
    budget.consume_operations(1.5 * operation_count)
    basis = find_basis_columns(system, A)
    return basis is not None and _can_cancel_rows(A[:, basis], magnitudes[:, basis], coefficients)


def _mask_required_columns(
    system: InequalitySystem, indices: Counts, magnitudes: Floats
) -> NDArray[np.bool_]:
    """Return False for the columns that are zero, or dependent by construction."""
    required = magnitudes.max(axis=0) > 0
    weight_mask = required[: system.weight_count].reshape(system.vector_count, -1)
    if system.has_learned_bias and system.problem.encoder.degree == 1:
        rows = system.get_raw_rows(indices)
        # A constant column is a multiple of the bias column.
        weight_mask &= (rows != rows[0]).any(axis=0)
    if system.is_argmax:  # A feature's columns sum to zero over the classes.
        weight_mask[weight_mask.argmax(axis=0), np.arange(weight_mask.shape[1])] = False
        if system.has_learned_bias:
            required[system.weight_count + required[system.weight_count :].argmax()] = False
    return required


def find_basis_columns(system: InequalitySystem, A: Floats) -> Counts | None:
    """Find a proper subset of columns that spans the others exactly, as with one-hot columns."""
    problem = system.problem
    if system.has_fixed_bias or (problem.encoder.degree > 1 and not problem.scaled.is_exact):
        return None  # The exact decimals cannot be recovered from `A`.
    scale = np.abs(A).max(axis=0)
    normalized = A / np.where(scale > 0, scale, 1.0)
    gram = normalized.T @ normalized
    factor, pivots, rank, _ = dpstrf(gram, tol=1e-11 * gram.diagonal().max())
    if not 0 < rank < len(gram):
        return None
    basis, dependent = pivots[:rank] - 1, pivots[rank:] - 1
    coefficients = solve_triangular(factor[:rank, :rank], factor[:rank, rank:])
    numerators = np.rint(coefficients * scale[dependent] / scale[basis, None] * _DENOMINATOR)
    is_used = numerators.any(axis=1)
    submatrix = np.ascontiguousarray(A[:, np.concatenate((dependent, basis[is_used]))])
    decimal_places = decimals.measure_values(submatrix.ravel())[1]
    if decimal_places == decimals.TOO_MANY_DIGITS:
        return None
    integers = decimals.scale_to_integers(submatrix, decimal_places)
    relations = np.vstack((-_DENOMINATOR * np.eye(len(dependent)), numerators[is_used]))
    is_exact = (np.abs(integers).max(axis=0) @ np.abs(relations) < 2**52).all()
    return basis if is_exact and not (integers @ relations).any() else None


def _can_cancel_rows(A: Floats, magnitudes: Floats, c: Floats) -> bool:
    """Whether positive coefficients near `c` exactly cancel the exact rows that round to `A`.

    Take any `B` with `‖I - AᵀB‖ ≤ ½`. Then `c - B(AᵀB)⁻¹Aᵀc` cancels them, and its distance from
    `c` is at most `2·|B|·‖Aᵀc‖`. The bound on each norm includes its rounding error.
    """
    if len(A) <= A.shape[1]:
        return False
    scale = magnitudes.max(axis=0)
    A, magnitudes = A / scale, magnitudes / scale
    try:
        B = A @ np.linalg.inv(A.T @ A)
    except np.linalg.LinAlgError:
        return False
    relative_error, row_norms = (len(A) + 16) * EPSILON, np.abs(B).sum(axis=1)
    inverse_error = np.abs(np.eye(len(scale)) - A.T @ B).sum(axis=1) + relative_error * (
        row_norms @ magnitudes
    )
    residual = np.abs(c @ A) + relative_error * (c @ magnitudes) + UNDERFLOW
    return bool(inverse_error.max() < 0.4 and (c > 2 * row_norms * residual.max()).all())
