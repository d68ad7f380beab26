"""Searches for a proof: solves a working set of inequalities, then adds the violated ones."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from service.common import Counts, Floats
from service.evaluation.separability import exact, solvers, verification
from service.evaluation.separability.compute_budget import BudgetExceededError, ComputeBudget
from service.evaluation.separability.inequalities import (
    Conflict,
    InequalitySystem,
    Proof,
    Separator,
)
from service.features import Dataset, Scaler
from service.learning import Problem, TrainingConfig

Solver = Callable[[Floats, Floats, ComputeBudget], solvers.Candidate]

_LARGE_SIZE = 150  # In variables or inequalities.
_MAX_ITERATIONS = 100
_OPERATIONS_PER_ELEMENT = 30  # Also bounds the working set's memory.
_MAX_PAIRS = 3
_PAIR_OPERATIONS_PER_ELEMENT = 10
# How far a score may be below its threshold of 1.
_FEASIBILITY_TOLERANCE, _MAX_MARGIN_TOLERANCE = 0.9, 1e-7


@np.errstate(all="ignore")
def find_proof(
    system: InequalitySystem, last_solution: Floats, budget: ComputeBudget
) -> Proof | None:
    """Return a separator, a conflict, or None if `budget` is exceeded.

    `last_solution` holds the run's last weights.
    """
    with suppress(BudgetExceededError, OverflowError):
        # In a one-vs-rest run, many of the classes have already converged.
        if (
            system.problem.is_one_vs_rest
            and (trained := verification.verify_separator(system, last_solution, budget))
            and trained.min_score
        ):
            return trained
        if system.is_argmax and system.has_learned_bias and system.variable_count > _LARGE_SIZE:
            for pair, parent_indices in _iter_confused_pairs(system, last_solution, budget):
                proof = _solve_system(pair, _allocate_thresholds(pair, budget), budget)
                if isinstance(proof, Conflict):
                    return Conflict(parent_indices[proof.indices], proof.coefficients)
        proof = _solve_system(system, _allocate_thresholds(system, budget), budget)
        if isinstance(proof, Conflict) and not system.is_strict(proof.indices).any():
            # These rows must lie on the boundary, which the tie rule allows.
            return _solve_system(
                system, system.is_strict(np.arange(system.inequality_count)).astype(float), budget
            )
        return proof
    return None


def maximize_margin(
    system: InequalitySystem, initial: Separator, budget: ComputeBudget
) -> Separator | None:
    """Maximize the margin in the training feature space. `initial.min_score` must be positive."""
    with suppress(BudgetExceededError, OverflowError):
        scores = system.compute_scores(initial.solution, budget)
        working_set = _select_lowest(
            scores, np.flatnonzero(np.isfinite(scores)), 2 * _get_batch_size(system)
        )
        thresholds, scaler = _allocate_thresholds(system, budget), system.get_training_scaler()
        solution, active_set, _ = _generate_constraints(
            system,
            working_set,
            thresholds,
            solvers.solve_min_norm,
            budget,
            _MAX_MARGIN_TOLERANCE,
            scaler,
        )
        if solution is not None and (
            separator := verification.verify_separator(system, solution, budget)
        ):
            return separator
        if not system.problem.encoder.scaler:
            proof = exact.ExactSolver(system, budget).solve_min_norm(thresholds, active_set)
            return proof if isinstance(proof, Separator) else None
    return None


def reduce_conflict(
    system: InequalitySystem, conflict: Conflict, budget: ComputeBudget
) -> Conflict:
    """Drop as many rows as `budget` allows. A small conflict gets integer coefficients."""
    indices, reduced = conflict.indices, None
    with suppress(BudgetExceededError, OverflowError):
        if len(indices) > system.variable_count + 1:
            A = system.build_matrix(indices, system.fit_scaler(indices))
            _, c = solvers.solve_min_norm(A, system.is_strict(indices).astype(float), budget)
            reduced = (
                verification.verify_conflict(system, indices[c > 0], c[c > 0], budget)
                if c.any()
                else None
            )
        elif len(indices) <= 30:
            reduced = exact.ExactSolver(system, budget).find_conflict(indices)
    return reduced if reduced and system.is_strict(reduced.indices).any() else conflict


def _iter_confused_pairs(
    system: InequalitySystem, last_solution: Floats, budget: ComputeBudget
) -> Iterator[tuple[InequalitySystem, Counts]]:
    """Yield the class pairs that `last_solution` confuses most often. Requires a learned bias.

    One inseparable pair makes an argmax problem inseparable, and a pair has far fewer variables.
    Each item is the pair's system, and the index of each of its inequalities in `system`.
    """
    dataset, class_count = system.problem.dataset, system.vector_count
    rows, rivals = system.split_indices(
        np.flatnonzero(system.compute_scores(last_solution, budget) <= 0)
    )
    confusion = np.bincount(
        dataset.targets[rows] * class_count + rivals, minlength=class_count**2
    ).reshape(class_count, class_count)
    error_counts = np.triu(confusion + confusion.T).ravel()
    encoder = dataset.encoder._replace(scaler=None)
    pair_count = min(_MAX_PAIRS, np.count_nonzero(error_counts))
    for pair_index in np.argsort(-error_counts, kind="stable")[:pair_count]:
        first, second = divmod(int(pair_index), class_count)
        rows = np.flatnonzero((dataset.targets == first) | (dataset.targets == second))
        budget.consume_operations(len(rows) * encoder.feature_count * _PAIR_OPERATIONS_PER_ELEMENT)
        targets = dataset.targets[rows]
        subset = Dataset(encoder, dataset.X[rows], (targets == second).astype(np.int32), [0, 1])
        subproblem = Problem.from_dataset(subset, TrainingConfig())
        yield InequalitySystem(subproblem), rows * class_count + first + second - targets


def _allocate_thresholds(system: InequalitySystem, budget: ComputeBudget) -> Floats:
    """Return a 1 per inequality. Uses `budget` first: under argmax they can exceed memory."""
    budget.consume_operations((50 if system.is_argmax else 1) * system.inequality_count)
    return np.ones(system.inequality_count)


def _solve_system(system: InequalitySystem, thresholds: Floats, budget: ComputeBudget) -> Proof:
    """Try each float solver until a candidate is verified, then fall back to the exact solver."""
    float_solvers: list[Solver] = [solvers.solve_min_norm]
    if min(system.variable_count, system.inequality_count) > _LARGE_SIZE and thresholds.all():
        float_solvers.insert(0, solvers.solve_feasibility)
    sample_size = min(3 * _get_batch_size(system), system.inequality_count)
    budget.consume_operations(sample_size * system.vector_count * _OPERATIONS_PER_ELEMENT)
    working_set = system.sample_indices(sample_size)
    for solver in float_solvers:
        solution, active_set, coefficients = _generate_constraints(
            system, working_set, thresholds, solver, budget, _FEASIBILITY_TOLERANCE
        )
        proof: Proof | None = None
        if solution is not None:
            proof = verification.verify_separator(system, solution, budget)
        elif len(active_set):
            proof = verification.verify_conflict(system, active_set, coefficients, budget)
        if isinstance(proof, Separator) or (proof and thresholds[proof.indices].any()):
            return proof
    return exact.ExactSolver(system, budget).solve_min_norm(thresholds, active_set)


def _generate_constraints(
    system: InequalitySystem,
    working_set: Counts,
    thresholds: Floats,
    solver: Solver,
    budget: ComputeBudget,
    tolerance: float,
    fixed_scaler: Scaler | None = None,
) -> tuple[Floats | None, Counts, Floats]:
    """Return an unverified solution or None, the active inequalities, and their coefficients."""
    batch_size = _get_batch_size(system)
    for _ in range(_MAX_ITERATIONS):
        budget.consume_operations(
            len(working_set) * system.variable_count * _OPERATIONS_PER_ELEMENT
        )
        scaler = fixed_scaler or system.fit_scaler(working_set)
        solution, coefficients = solver(
            system.build_matrix(working_set, scaler), thresholds[working_set], budget
        )
        active_set, coefficients = working_set[coefficients > 0], coefficients[coefficients > 0]
        if solution is None:
            break
        solution, divisor = system.unscale_solution(solution, scaler)
        slack = system.compute_scores(solution, budget) * divisor - thresholds
        is_violated = slack < -np.where(thresholds > 0, tolerance, _MAX_MARGIN_TOLERANCE)
        if not is_violated.any():
            return solution, active_set, coefficients
        if is_violated[working_set].any():  # The solver has reached its precision limit.
            break
        added = _select_lowest(slack, np.flatnonzero(is_violated), batch_size)
        retained = _select_lowest(slack, working_set, 2 * batch_size)
        working_set = np.unique(np.concatenate((active_set, retained, added)))
    return None, active_set, coefficients


def _get_batch_size(system: InequalitySystem) -> int:
    return system.variable_count + 30


def _select_lowest(values: Floats, indices: Counts, limit: int) -> Counts:
    return (
        indices
        if len(indices) <= limit
        else indices[np.argpartition(values[indices], limit)[:limit]]
    )
