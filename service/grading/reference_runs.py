"""Computes every run of a problem that counts as correct."""

from functools import cached_property
from itertools import islice

import numpy as np

from service.common import InvalidInputError
from service.evaluation.separability import is_separable
from service.grading import compute_budget, near_ties
from service.grading.run_trace import RunTrace, TraceDepth, flatten_vectors
from service.grading.simulator import CORRECT_RULE, FRACTION_COST, RuleVariant, Simulator
from service.learning import Arithmetic, Problem, Replay, Trainer, TrainingResult

_REPLAYED_STEP_COST = 50_000  # In multiplications.


class ReferenceRuns:
    """`runs` holds the distinct correct runs, with the service's own run first."""

    def __init__(
        self, problem: Problem, depth: TraceDepth, budget: compute_budget.ComputeBudget
    ) -> None:
        _check_gradable(problem)
        self.problem, self.depth, self._budget = problem, depth, budget
        service_run, self._result = self._trace_training(problem)
        # A student may calculate by hand, whatever the problem's `arithmetic` option is.
        # `exact_problem` still uses float64 if its numbers are too long: see `scaled.is_exact`.
        is_float = problem.config.arithmetic == "float64"
        self.exact_problem = _replace_arithmetic(problem, "auto") if is_float else problem
        runs = [service_run]
        if is_float and self.exact_problem.scaled.is_exact:
            runs.append(self._trace_training(self.exact_problem)[0])
        if problem.vector_count == 1:
            runs += self._simulate_correct_runs(service_run.epoch_count)
        elif problem.scaled.is_exact:
            runs.append(self._trace_training(_replace_arithmetic(problem, "float64"))[0])
        self.runs = list({run.deduplication_key: run for run in runs}.values())

    def check_completeness(self) -> None:
        """Reject a multiclass problem if rounding could produce a correct run not in `runs`."""
        if self.problem.vector_count == 1:
            return
        if epoch := near_ties.find_first_near_tie_epoch(
            self.exact_problem, self._result.epoch_count, self._budget
        ):
            alternative = f", or a `max_epochs` below {epoch:,}" if epoch > 1 else ""
            raise InvalidInputError(
                f"With three classes or more, this run cannot be graded fairly: in epoch {epoch:,} "
                "a score is within rounding error of a tie, so correct programs may diverge. "
                f"Use small integers and a `learning_rate` of 1, 0.5 or 0.25{alternative}.",
                "/problem",
            )

    @cached_property
    def separable(self) -> bool | None:
        """None if a bounded search is inconclusive."""
        return is_separable(self.problem, self._result)

    def _simulate_correct_runs(self, epoch_count: int) -> list[RunTrace]:
        simulator = Simulator(self.problem, self.depth, self._budget)
        runs = list(simulator.run_floats(CORRECT_RULE))
        scaled = self.exact_problem.scaled
        if scaled.is_exact and scaled.weight_unit > 1 and simulator.has_seen_near_tie:
            runs += simulator.run_floats(RuleVariant(rounding_scale=scaled.weight_unit))
        # Fractions are slow, so an expensive run uses them only if it has a near tie.
        fraction_cost = FRACTION_COST * epoch_count * self.problem.operations_per_epoch
        is_cheap = fraction_cost <= self._budget.limits.max_request_work / 100
        if not scaled.is_exact and (is_cheap or simulator.has_seen_near_tie):
            runs.append(simulator.run_fractions())
        return runs

    def _trace_training(self, problem: Problem) -> tuple[RunTrace, TrainingResult]:
        """Train `problem` with the service's own trainer, and record the run."""
        trainer, budget = Trainer(problem), self._budget
        while not trainer.is_finished:
            previous_epoch = trainer.epoch
            trainer.train(seconds=0)
            budget.consume_operations(
                (trainer.epoch - previous_epoch) * problem.operations_per_epoch
            )
        result = trainer.get_result()
        traced_epochs = min(self.depth.max_epochs, result.epoch_count)
        traced_updates = min(self.depth.max_updates, result.update_count)
        budget.reserve_elements(
            (traced_epochs + traced_updates) * problem.vector_count * (problem.feature_count + 2)
        )
        budget.consume_operations(
            traced_epochs * problem.operations_per_epoch + traced_updates * _REPLAYED_STEP_COST
        )
        replay = Replay(problem, trainer.trace, result.epoch_count)
        mistake_counts, epoch_end_vectors = replay.compute_history(1, traced_epochs)
        trajectory, update_visits = [problem.initial_weights], []
        for step in islice(replay.iter_steps(updates_only=True), traced_updates):
            trajectory.append(step.weights)
            update_visits.append((step.epoch - 1) * problem.visits_per_epoch + step.visit)
        return RunTrace(
            final_vector=flatten_vectors(result.model.weights),
            converged=result.converged,
            epoch_count=result.epoch_count,
            update_count=result.update_count,
            visit_count=result.epoch_count * problem.visits_per_epoch,
            mistake_counts=mistake_counts,
            epoch_end_vectors=flatten_vectors(epoch_end_vectors),
            trajectory=flatten_vectors(np.array(trajectory)),
            update_visits=np.array(update_visits, np.int64),
        ), result


def _replace_arithmetic(problem: Problem, arithmetic: Arithmetic) -> Problem:
    return Problem.from_dataset(
        problem.dataset,
        problem.config.model_copy(update={"arithmetic": arithmetic}),
        problem.initial_weights,
    )


def _check_gradable(problem: Problem) -> None:
    if problem.encoder.scaler:
        raise InvalidInputError(
            "`standardize` cannot be graded fairly: programs round z-scores differently. "
            "Give students the scaled rows, and send those as `X`.",
            "/problem/standardize",
        )
    if problem.encoder.degree > 2 and np.any(problem.dataset.X % 1):
        raise InvalidInputError(
            "`degree` 3 requires integers in `X`: programs round a product of three "
            "decimals differently. Give students the products, and send those as `X`.",
            "/problem/degree",
        )
