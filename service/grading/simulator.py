"""Simulates students' programs: in exact or float64 arithmetic, correct or with a bug."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, Literal

import numpy as np

from service.common import Floats, Indices
from service.grading.compute_budget import ComputeBudget
from service.grading.run_trace import RunTrace, TraceDepth
from service.grading.simulation_kernel import Buffers, Flags, Program, Summation, train
from service.grading.summation_orders import REGISTER_COUNT, build_summation_orders
from service.learning import Problem
from service.learning.exact.decimals import expand_to_fractions, to_fraction

# In float64 multiplications: one `Fraction` multiplication, and the fixed overhead of a run.
FRACTION_COST, _RUN_COST = 3_000, 50_000
_NO_SUMMATION_ORDERS = np.empty((0, 0, 3), np.int32)  # For exact arithmetic.

UpdateTrigger = Literal["on_mistake", "always", "never"]


@dataclass(frozen=True)
class RuleVariant:
    """How a student's training loop deviates from the correct rule, which the defaults give."""

    tie: str | None = None  # Overrides the `tie` option. "correct": a score of 0 is no mistake.
    # `triggers` and `signs` are (negative class, positive class).
    triggers: tuple[UpdateTrigger, UpdateTrigger] = ("on_mistake", "on_mistake")
    signs: tuple[int, int] = (-1, 1)  # The multiplier of an update.
    weight_factor: float = 1
    bias_factor: float = 1
    weights_ignore_rate: bool = False
    bias_ignores_rate: bool = False
    bias_per_feature: bool = False
    stale_scores: bool = False
    # Returns to the first row after an update. "capped" counts each restart against `max_epochs`.
    restarts: Literal["never", "capped", "uncapped"] = "never"
    rounding_scale: float = 0.0  # 100 for `round(w, 2)` after each update.


CORRECT_RULE = RuleVariant()


@cache
def build_mistake_table(
    tie: str, triggers: tuple[UpdateTrigger, UpdateTrigger] = CORRECT_RULE.triggers
) -> Flags:
    """For each class, whether a negative, zero and positive score counts as a mistake."""
    negative_class = [False, tie in ("positive", "mistake"), True]
    positive_class = [True, tie in ("negative", "mistake"), False]
    return np.array(
        [
            mistake_by_sign if trigger == "on_mistake" else [trigger == "always"] * 3
            for mistake_by_sign, trigger in zip(
                (negative_class, positive_class), triggers, strict=True
            )
        ]
    )


def append_bias_column(rows: Floats, unit: float = 1.0) -> Floats:
    return np.column_stack((rows, np.full(len(rows), unit)))


class Simulator:
    def __init__(self, problem: Problem, depth: TraceDepth, budget: ComputeBudget) -> None:
        self.problem, self.depth, self.budget = problem, depth, budget
        self.has_seen_near_tie = False  # Whether rounding could have changed any run so far.
        self._initial_vector = problem.initial_weights[0]
        self._row_order = problem.create_state(problem.scaled.initial_weights).order

    @cached_property
    def _float_rows(self) -> Floats:
        # `dataset.matrix` rounds the features as a student's program does.
        return append_bias_column(self.problem.dataset.matrix)

    @cached_property
    def _integer_rows(self) -> Floats:
        return append_bias_column(self.problem.scaled.rows, self.problem.scaled.unit)

    def run_integers(self, variant: RuleVariant) -> RunTrace:
        """Simulate exact arithmetic on scaled integers. Requires `problem.scaled.is_exact`."""
        scaled, rows = self.problem.scaled, self._integer_rows
        unit_step = float(Fraction(scaled.step) / to_fraction(self.problem.config.learning_rate))
        program = self._build_program(
            variant, rows, self._compute_deltas(variant, rows, scaled.step, unit_step)
        )
        return self._run_program(program, scaled.initial_weights[0], scale=scaled.weight_unit)[0]

    def run_fractions(self) -> RunTrace:
        """Simulate the correct rule in exact arithmetic of unlimited precision. Slow."""
        problem = self.problem
        self.budget.consume_operations(
            FRACTION_COST * problem.row_count * (problem.feature_count + 8)
        )
        rows = np.array(
            [expand_to_fractions(row, problem.encoder.terms) for row in problem.dataset.X]
        )
        program = self._build_program(
            CORRECT_RULE, rows, self._compute_deltas(CORRECT_RULE, rows, problem.step, problem.step)
        )
        return self._run_program(program, np.array([*map(to_fraction, self._initial_vector)]))[0]

    def run_floats(self, variant: RuleVariant) -> Iterator[RunTrace]:
        """Yield a float64 run for each group of summation orders that make the same decisions."""
        for deltas in self._iter_float_deltas(variant):
            program = self._build_program(variant, self._float_rows, deltas)
            orders = build_summation_orders(self.problem.feature_count)
            while len(orders):
                run, is_equivalent = self._run_program(program, self._initial_vector, orders)
                yield run
                orders = orders[~is_equivalent]

    def _iter_float_deltas(self, variant: RuleVariant) -> Iterator[Floats]:
        """Yield each rounding of the updates. Signs and powers of two are exact in any order."""
        problem, rows, rate = self.problem, self._float_rows, self.problem.config.learning_rate
        labels = problem.dataset.classes if problem.config.update == "error" else (0, 1)
        label_distance = abs(float(labels[1]) - float(labels[0]))
        for step in dict.fromkeys((rate * label_distance, float(problem.step))):
            yield self._compute_deltas(variant, rows, step, label_distance)
        if variant == CORRECT_RULE and math.frexp(label_distance)[0] != 0.5:
            signed_rows = self._compute_deltas(variant, rows, 1.0, 1.0)
            yield signed_rows * label_distance * rate
            yield signed_rows * rate * label_distance

    def _compute_deltas(self, variant: RuleVariant, rows: Any, step: Any, unit_step: Any) -> Floats:
        """Return each row's update. `unit_step` is `step` at a learning rate of 1."""
        signs = np.array(variant.signs, rows.dtype)[self.problem.dataset.targets]
        weight_step = (unit_step if variant.weights_ignore_rate else step) * variant.weight_factor
        bias_step = (unit_step if variant.bias_ignores_rate else step) * variant.bias_factor
        deltas = rows * (signs * weight_step)[:, None]
        deltas[:, -1] = rows[:, -1] * signs * (bias_step if self.problem.config.fit_bias else 0)
        return deltas

    def _build_program(self, variant: RuleVariant, rows: Floats, deltas: Floats) -> Program:
        problem, tie = self.problem, variant.tie or self.problem.config.tie
        passes_per_epoch = problem.visits_per_epoch if variant.restarts == "uncapped" else 1
        return Program(
            rows=rows,
            targets=problem.dataset.targets,
            order=self._row_order,
            seed=problem.rule.seed,
            max_epochs=problem.config.max_epochs * passes_per_epoch,
            update_table=build_mistake_table(tie, variant.triggers),
            error_table=build_mistake_table("negative" if tie == "negative" else "positive"),
            deltas=deltas,
            bias_repeat_count=problem.feature_count if variant.bias_per_feature else 1,
            stale_scores=variant.stale_scores,
            restarts=variant.restarts != "never",
            rounding_scale=variant.rounding_scale,
        )

    def _run_program(
        self,
        program: Program,
        initial_vector: Floats,
        orders: Indices = _NO_SUMMATION_ORDERS,
        scale: float = 1.0,
    ) -> tuple[RunTrace, Flags]:
        """Return the run under `orders[0]`, and a mask of the orders that give the same run."""
        problem, keep, size = self.problem, self.problem.config.keep, len(initial_vector)
        max_epochs = min(self.depth.max_epochs, program.max_epochs)
        max_updates = min(self.depth.max_updates, program.max_epochs * problem.visits_per_epoch)
        buffers = Buffers(
            weights=initial_vector.copy(),
            epoch_start_weights=initial_vector.copy(),
            best_weights=np.zeros(size * (keep == "best")),
            weight_sum=np.zeros(size * (keep == "average"), initial_vector.dtype),
            mistake_counts=np.empty(max_epochs, np.int64),
            epoch_end_weights=np.empty((max_epochs, size)),
            steps=np.empty((max_updates, size)),
            update_visits=np.empty(max_updates, np.int64),
        )
        summation = Summation(
            orders=orders,
            is_equivalent=np.ones(len(orders), bool),
            max_weights=np.abs(initial_vector),
            registers=np.zeros(REGISTER_COUNT),
            sum_count=np.zeros(1, np.int64),
        )
        run_kernel, epoch_cost = train, problem.operations_per_epoch * (1 if keep == "last" else 2)
        if initial_vector.dtype == object:
            run_kernel, epoch_cost = train.py_func, epoch_cost * FRACTION_COST
        epoch_count, visit_count, update_count, converged, cost = run_kernel(
            program, summation, buffers, epoch_cost, self.budget.remaining_operations
        )
        self.budget.consume_operations(cost + _RUN_COST)
        self.has_seen_near_tie |= bool(summation.sum_count[0])

        def unscale_vectors(vectors: Floats) -> Floats:
            return vectors.astype(float) / scale + 0.0

        final_vectors = {
            "last": buffers.weights,
            "best": buffers.best_weights,
            "average": buffers.weight_sum / visit_count,
        }
        run = RunTrace(
            final_vector=unscale_vectors(final_vectors[keep]),
            converged=bool(converged),
            epoch_count=epoch_count,
            update_count=update_count,
            visit_count=visit_count,
            mistake_counts=buffers.mistake_counts[:epoch_count].copy(),
            epoch_end_vectors=unscale_vectors(buffers.epoch_end_weights[:epoch_count]),
            trajectory=unscale_vectors(
                np.concatenate((initial_vector[None], buffers.steps[:update_count]))
            ),
            update_visits=buffers.update_visits[:update_count].copy(),
        )
        self.budget.reserve_elements(run.element_count)
        return run, summation.is_equivalent
