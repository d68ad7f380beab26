"""Decides whether weights exist that make no update, and provides evidence for the result.

The modules that need SciPy and FLINT are imported on first use, or by `import_solvers`.
"""

from importlib import import_module

import numpy as np

from service.common import Floats
from service.evaluation.separability.compute_budget import DECISION_BUDGET, ComputeBudget
from service.evaluation.separability.inequalities import Conflict, build_systems
from service.evaluation.separability.schemas import Separability
from service.learning import Problem, TrainingResult

__all__ = ["Separability", "find_evidence", "import_solvers", "is_separable"]


def import_solvers() -> None:
    import_module("service.evaluation.separability.evidence")


def is_separable(problem: Problem, result: TrainingResult) -> bool | None:
    """Return None if undecided within `DECISION_BUDGET`."""
    if result.converged:
        return True
    if result.cycle and problem.scaled.is_exact and _is_convergence_guaranteed(problem):
        return False
    from service.evaluation.separability.search import find_proof

    budget = ComputeBudget(DECISION_BUDGET)
    last_weights = problem.unscale_weights(result.last_weights)
    separable: bool | None = True
    for system in build_systems(problem):
        proof = find_proof(system, system.pack_weights(last_weights), budget)
        if isinstance(proof, Conflict):
            return False
        separable = separable if proof else None
    return separable


def find_evidence(problem: Problem, separable: bool | None, last_weights: Floats) -> Separability:
    """Find evidence for a stored `is_separable` result. `last_weights` is in kernel units."""
    from service.evaluation.separability.evidence import build_evidence

    return build_evidence(problem, separable, last_weights)


def _is_convergence_guaranteed(problem: Problem) -> bool:
    """Whether training must converge if the rows are separable.

    It can cycle forever if every solution needs a tie, or if the threshold is fixed.
    """
    config = problem.config
    return config.fit_bias or (
        config.tie == "mistake" and not np.any(problem.initial_weights[:, -1])
    )
