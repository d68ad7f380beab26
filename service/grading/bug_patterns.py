"""Known bugs in students' perceptrons, and a lookup of those that reproduce an answer."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

import numpy as np

from service.common import InvalidInputError
from service.grading.answer_parser import Answer
from service.grading.comparator import Comparator, mark_close_vectors
from service.grading.compute_budget import ComputeBudget
from service.grading.reference_runs import ReferenceRuns
from service.grading.run_trace import RunTrace
from service.grading.simulator import RuleVariant, Simulator
from service.learning import TrainingConfig

BugCode = Literal[
    "tie_rule",
    "zero_one_labels",
    "flipped_sign",
    "one_sided",
    "bias_frozen",
    "bias_sign",
    "bias_per_feature",
    "stale_scores",
    "restarts",
    "step_size",
    "stopped_early",
    "bias_position",
]


def _iter_buggy_variants(config: TrainingConfig) -> Iterator[tuple[BugCode, RuleVariant]]:
    for tie in ("positive", "negative", "mistake", "correct"):
        if tie != config.tie:
            yield "tie_rule", RuleVariant(tie=tie)
    yield "zero_one_labels", RuleVariant(signs=(0, 1))
    for tie in dict.fromkeys((config.tie, "mistake")):  # `y * score <= 0` implies "mistake".
        yield "zero_one_labels", RuleVariant(tie, ("always", "on_mistake"), signs=(0, 1))
        yield "zero_one_labels", RuleVariant(tie, ("never", "on_mistake"))
    yield "flipped_sign", RuleVariant(signs=(1, -1))
    yield "flipped_sign", RuleVariant(weight_factor=-1)
    yield "one_sided", RuleVariant(triggers=("on_mistake", "never"))
    yield "one_sided", RuleVariant(signs=(-1, 0))
    if config.fit_bias:
        yield "bias_frozen", RuleVariant(bias_factor=0)
        yield "bias_sign", RuleVariant(bias_factor=-1)
        yield "bias_per_feature", RuleVariant(bias_per_feature=True)
    yield "stale_scores", RuleVariant(stale_scores=True)
    yield "step_size", RuleVariant(weight_factor=2, bias_factor=2)
    if config.update == "error":
        yield "step_size", RuleVariant(weight_factor=0.5, bias_factor=0.5)
    if config.learning_rate != 1:
        yield "step_size", RuleVariant(weights_ignore_rate=True, bias_ignores_rate=True)
        yield "step_size", RuleVariant(bias_ignores_rate=True)
        yield "step_size", RuleVariant(weights_ignore_rate=True)
    yield "restarts", RuleVariant(restarts="capped")
    yield "restarts", RuleVariant(restarts="uncapped")


def _iter_buggy_runs(
    references: ReferenceRuns, budget: ComputeBudget
) -> Iterator[tuple[BugCode, RunTrace]]:
    """Yield the most likely runs first, in case `budget` is exhausted."""
    for run in references.runs:
        for shift in (1, -1):
            budget.reserve_elements(run.element_count)
            yield "bias_position", run.rotate_vectors(shift)
    simulator = Simulator(references.exact_problem, references.depth, budget)
    variants = list(_iter_buggy_variants(references.problem.config))
    if references.exact_problem.scaled.is_exact:
        for code, variant in variants:
            yield code, simulator.run_integers(variant)
    for code, variant in variants:
        for run in simulator.run_floats(variant):
            yield code, run


class BugPatternIndex:
    """Simulates every bug pattern once, then looks up answers by their final vector.

    It has an entry for each buggy run, and for each earlier epoch of each reference run.
    """

    def __init__(
        self, references: ReferenceRuns, comparator: Comparator, budget: ComputeBudget
    ) -> None:
        self._comparator, self._visits_per_epoch = comparator, references.problem.visits_per_epoch
        distinct_runs: dict[object, tuple[BugCode, RunTrace]] = {}
        # A diagnosis is optional: an exhausted budget must not fail a grade.
        with suppress(InvalidInputError):
            for code, run in _iter_buggy_runs(references, budget):
                distinct_runs[code, run.deduplication_key] = code, run
        self._runs = list(distinct_runs.values())  # One per entry.
        final_vectors = [run.final_vector[None] for _, run in self._runs]
        epoch_counts = [run.epoch_count for _, run in self._runs]
        update_counts = [run.update_count for _, run in self._runs]
        visit_counts = [run.visit_count for _, run in self._runs]
        for run in references.runs:
            entry_count = min(run.epoch_count - 1, len(run.epoch_end_vectors))
            self._runs += [("stopped_early", run)] * entry_count
            final_vectors.append(run.epoch_end_vectors[:entry_count])
            epoch_counts += range(1, entry_count + 1)
            visit_counts += (epoch * self._visits_per_epoch for epoch in range(1, entry_count + 1))
            update_counts += run.mistake_counts[:entry_count].cumsum().tolist()
        self._final_vectors = np.concatenate(final_vectors)
        self._epoch_counts, self._update_counts, self._visit_counts = map(
            np.array, (epoch_counts, update_counts, visit_counts)
        )

    def find_matching_codes(self, answer: Answer) -> set[BugCode]:
        """Return the bug patterns that reproduce every part of `answer` except `status`."""
        parts = [part for part in answer.provided_parts if part != "status"]
        codes: set[BugCode] = set()
        if any(part in answer.errors for part in parts):
            return codes
        for entry in self._find_candidate_entries(answer):
            code, run = self._runs[entry]
            if code in codes:
                continue
            if code == "stopped_early":
                run = run.truncate_to_epoch(int(self._epoch_counts[entry]))
            if not any(self._comparator.find_mismatch(answer, part, run) for part in parts):
                codes.add(code)
        return codes

    def _find_candidate_entries(self, answer: Answer) -> list[int]:
        """Return the indices of entries whose final vector and counts can match `answer`."""
        if answer.weights is not None:
            final = (
                answer.weights if answer.bias is None else np.append(answer.weights, answer.bias)
            )
        elif answer.steps is not None and len(answer.steps):
            final = answer.steps[-1]
        elif answer.epoch_end_vectors is not None:
            final = answer.epoch_end_vectors[-1]
        else:
            return []  # Counts alone could match by chance.
        is_close = np.empty(len(self._final_vectors), bool)
        mark_close_vectors(final, self._final_vectors, self._comparator.tolerance, is_close)
        entries = is_close.nonzero()[0]
        if len(entries) <= 2:
            return entries.tolist()
        epoch_counts, update_counts = self._epoch_counts[entries], self._update_counts[entries]
        mask = np.ones(len(entries), bool)
        if answer.epoch_count is not None:
            mask &= epoch_counts == answer.epoch_count
        if answer.update_count is not None:
            mask &= update_counts == answer.update_count
        if answer.history_length:
            mask &= epoch_counts == answer.history_length
        if answer.steps is not None:
            # The initial vector is optional, and so are the visits after the last update.
            step_count, visit_counts = len(answer.steps), self._visit_counts[entries]
            per_update = (update_counts == step_count) | (update_counts == step_count - 1)
            per_visit = (step_count > visit_counts - 2 * self._visits_per_epoch) & (
                step_count <= visit_counts + 1
            )
            mask &= per_update | per_visit
        return entries[mask].tolist()
