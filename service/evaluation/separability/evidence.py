"""Builds the response from proofs: the maximum-margin separator, or the conflicting rows."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from service.common import Floats, format_values
from service.evaluation.separability import messages, search, verification
from service.evaluation.separability.compute_budget import (
    EVIDENCE_BUDGET,
    BudgetExceededError,
    ComputeBudget,
)
from service.evaluation.separability.inequalities import (
    Conflict,
    InequalitySystem,
    Proof,
    Separator,
    build_systems,
)
from service.evaluation.separability.schemas import ClassEvidence, Separability
from service.learning import Problem, weights

Fields = dict[str, Any]

_MAX_EXACT_ELEMENTS = 2000
_SIGNIFICANT_DIGITS = 12


@np.errstate(all="ignore")
def build_evidence(problem: Problem, separable: bool | None, last_weights: Floats) -> Separability:
    if separable is None:
        return Separability(separable=None, message=messages.UNDECIDED)
    search_budget, refine_budget = ComputeBudget(EVIDENCE_BUDGET), ComputeBudget(EVIDENCE_BUDGET)
    raw_weights = problem.unscale_weights(last_weights)
    radii = _compute_radii(problem)
    results = []
    for system in build_systems(problem):
        last_solution = system.pack_weights(raw_weights)
        proof = _find_proof(system, separable, last_solution, search_budget)
        if isinstance(proof, Separator):
            results.append(
                _describe_separator(system, _refine_separator(system, proof, refine_budget), radii)
            )
        elif separable:
            # The run converged: a separator that `is_separable` found would be found again.
            results.append(
                weights.serialize_weights(system.unpack_weights(last_solution))
                | {"separable": True, "message": messages.UNVERIFIED}
            )
        elif proof:
            results.append(
                _describe_conflict(system, search.reduce_conflict(system, proof, refine_budget))
            )
        else:
            results.append({"separable": None, "message": messages.UNDECIDED})
    if len(results) > 1:
        return _combine_one_vs_rest(problem, separable, results)
    if results[0]["separable"] is not separable:
        return Separability(
            separable=False, message=messages.format_inseparable(problem, messages.NO_CONFLICT_ROWS)
        )
    return Separability(**results[0])


def _find_proof(
    system: InequalitySystem, separable: bool, last_solution: Floats, budget: ComputeBudget
) -> Proof | None:
    trained, budget_fraction = None, system.vector_count / system.problem.vector_count
    if separable:
        with suppress(BudgetExceededError, OverflowError):
            trained = verification.verify_separator(
                system, last_solution, ComputeBudget(EVIDENCE_BUDGET * budget_fraction)
            )
    if trained and trained.min_score:
        return trained
    proof = search.find_proof(system, last_solution, budget)
    return proof if isinstance(proof, Separator) else trained or proof


def _refine_separator(
    system: InequalitySystem, separator: Separator, budget: ComputeBudget
) -> Separator:
    if separator.min_score:
        separator = search.maximize_margin(system, separator, budget) or separator
    # Remove solver noise: 1.9999999999999996 is usually 2, and 1e-17 is usually 0.
    magnitudes = np.abs(separator.solution)
    denoised = separator.solution * (magnitudes > 1e-13 * magnitudes.max())
    with suppress(BudgetExceededError, OverflowError):
        for solution in (np.array([*map(_round_significant, denoised)]), separator.solution):
            verified = verification.verify_separator(system, solution, budget, _MAX_EXACT_ELEMENTS)
            if verified and verified.min_score >= separator.min_score * (1 - 1e-9):
                return verified
    return separator


def _round_significant(value: float) -> float:
    return float(f"{value:.{_SIGNIFICANT_DIGITS}g}")


def _compute_radii(problem: Problem) -> tuple[float, float]:
    """Return the maximum norm of a training row: of `x`, and of `(1, x)`."""
    rows, scale = problem.scaled.rows, math.sqrt(2) if problem.rule.is_argmax else 1.0
    max_norm = math.sqrt(np.einsum("ij,ij->i", rows, rows).max())
    if max_norm < 1e-140:  # The squares may have underflowed.
        max_norm = float(np.hypot.reduce(rows, axis=1, initial=0.0).max())
    max_norm /= problem.scaled.unit
    return scale * max_norm, scale * math.hypot(max_norm, 1.0)


def _describe_separator(
    system: InequalitySystem, separator: Separator, radii: tuple[float, float]
) -> Fields:
    problem, scaler = system.problem, system.get_training_scaler()
    vectors = system.unpack_weights(separator.solution)
    has_bias = system.has_learned_bias or system.has_fixed_bias
    biases = (vectors[:, -1] + vectors[:, :-1] @ scaler.means) * has_bias
    norm = math.hypot(*(vectors[:, :-1] * scaler.scales).ravel(), *biases)
    min_score = separator.min_score
    if problem.encoder.scaler:  # z-scores come from the float64 values, not the decimals.
        lower_bound = float(system.bound_scores(separator.solution, ComputeBudget(math.inf)).min())
        min_score = min(min_score, lower_bound) if lower_bound > 0 else 0.0
    margin, radius = min_score / norm if min_score else 0.0, radii[has_bias]
    bound = math.inf
    if not separator.min_score:
        message = messages.ON_BOUNDARY
    elif system.has_fixed_bias:
        message = messages.FIXED_THRESHOLD
    else:
        # Rounding to 12 digits never crosses an integer, so this still bounds the update count.
        bound = _round_significant((radius / margin) * (radius / margin)) if margin else math.inf
        message = messages.format_separable(problem, bound)
    initial = problem.scaled.initial_weights[system.vector_slice]
    starts_at_zero = not (initial if system.has_learned_bias else initial[:, :-1]).any()
    return weights.serialize_weights(vectors) | {
        "separable": True,
        "message": f"{message} {messages.ROUNDED}" if separator.is_rounded else message,
        "margin": margin,
        "radius": radius,
        "mistake_bound": bound if starts_at_zero and math.isfinite(bound) else None,
    }


def _describe_conflict(system: InequalitySystem, conflict: Conflict) -> Fields:
    order = np.argsort(conflict.indices)
    order = order[conflict.indices[order] < system.row_inequality_count]
    rows, rivals = system.split_indices(conflict.indices[order])
    return {
        "separable": False,
        "message": messages.format_inseparable(system.problem, messages.CONFLICT_ROWS),
        "rows": rows.tolist(),
        "coefficients": conflict.coefficients[order].tolist(),
        "rivals": [system.problem.dataset.classes[i] for i in rivals] if system.is_argmax else None,
    }


def _combine_one_vs_rest(problem: Problem, separable: bool, results: list[Fields]) -> Separability:
    per_class = [
        ClassEvidence(label=label, **fields)
        for label, fields in zip(problem.dataset.classes, results, strict=True)
    ]
    if not separable:
        inseparable = format_values(item.label for item in per_class if item.separable is False)
        reason = f"These classes are not separable from the rest: {inseparable}."
        message = messages.format_inseparable(
            problem, reason if inseparable else messages.NO_CONFLICT_ROWS
        )
        return Separability(separable=False, message=message, per_class=per_class)

    def aggregate_field(name: str, combine: Callable[[list[Any]], Any]) -> Any:
        values = [fields.get(name) for fields in results]
        return None if None in values else combine(values)

    bound = aggregate_field("mistake_bound", lambda bounds: _round_significant(sum(bounds)))
    return Separability(
        separable=True,
        message=messages.format_separable(problem, bound) if bound else messages.PER_CLASS,
        weights=aggregate_field("weights", list),
        bias=aggregate_field("bias", list),
        margin=aggregate_field("margin", min),
        radius=aggregate_field("radius", max),
        mistake_bound=bound,
        per_class=per_class,
    )
