"""Grades a batch of answers to one problem."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from service.common import Floats, InvalidInputError, Limits
from service.grading import feedback
from service.grading.answer_parser import PARTS, Answer, AnswerParser, Part
from service.grading.bug_patterns import BugPatternIndex
from service.grading.comparator import Comparator, Mismatch
from service.grading.compute_budget import ComputeBudget
from service.grading.reference_runs import ReferenceRuns
from service.grading.rubric import Check, Diagnosis, Result, Rubric
from service.grading.run_trace import TraceDepth
from service.grading.separator import SeparatorChecker
from service.learning import Problem

DEFAULT_TOLERANCE = 1e-6
# In multiplications: grading one answer, and comparing it with each reference run.
_ANSWER_COST, _COMPARISON_COST = 200_000, 20_000
_DIAGNOSIS_BUDGET_FRACTION = 0.1  # Simulating bug patterns gets this extra fraction of each limit.
# Bounds on the epochs, and on their array elements, that are recorded to detect `stopped_early`.
_MAX_EARLY_STOP_EPOCHS, _MAX_EARLY_STOP_ELEMENTS = 1000, 100_000
_SEPARATOR_PARTS: tuple[Part, ...] = ("weights", "bias", "status")

_CheckOutcome = tuple[bool, str]  # Whether the check passed, and its message.


def grade_answers(
    problem: Problem, payloads: Sequence[Any], rubric: Rubric, limits: Limits
) -> list[Result]:
    """Return a result for each answer in `payloads`. An answer may be any JSON value."""
    if not any(map(rubric.get_points, rubric.required_parts)):
        raise InvalidInputError(
            "`points` is 0 for every required part. Give at least one of them more than 0.",
            "/points",
        )
    budget = ComputeBudget(limits)
    budget.consume_operations(len(payloads) * _ANSWER_COST)
    fixed_bias = None if problem.config.fit_bias else problem.initial_weights[:, -1]
    parser = AnswerParser(problem.vector_count, problem.feature_count, fixed_bias)
    answers = [parser.parse_answer(payload) for payload in payloads]
    references = ReferenceRuns(problem, _compute_trace_depth(problem, answers), budget)
    budget.consume_operations(len(payloads) * len(references.runs) * _COMPARISON_COST)
    grader = _Grader(references, rubric, fixed_bias, budget)
    return [grader.grade_answer(answer) for answer in answers]


def _compute_trace_depth(problem: Problem, answers: list[Answer]) -> TraceDepth:
    """Record one item more than the longest answer, so that a missing item can be reported."""
    max_history_length = max((answer.history_length for answer in answers), default=0)
    step_counts = [len(answer.steps) + 1 for answer in answers if answer.steps is not None]
    early_stop_epochs = min(
        _MAX_EARLY_STOP_EPOCHS,
        _MAX_EARLY_STOP_ELEMENTS // (problem.vector_count * problem.feature_count),
    )
    return TraceDepth(max(max_history_length + 1, early_stop_epochs), max(step_counts, default=0))


class _Grader:
    def __init__(
        self,
        references: ReferenceRuns,
        rubric: Rubric,
        fixed_bias: Floats | None,
        budget: ComputeBudget,
    ) -> None:
        self.references, self.rubric, self.fixed_bias = references, rubric, fixed_bias
        self.limits = budget.limits
        self.required_parts = required = rubric.required_parts
        # A fixed bias can be copied from the problem, so it is scored only if `points` names it.
        computed_parts = [part for part in required if part != "bias" or "bias" in rubric.points]
        skips_bias = fixed_bias is not None and any(map(rubric.get_points, computed_parts))
        self.scored_parts = computed_parts if skips_bias else required
        self.max_points = sum(map(rubric.get_points, self.scored_parts))
        max_feature = float(np.abs(references.problem.features).max())
        step_size = float(references.problem.step) * min(max_feature or 1.0, 1.0)
        tolerance = (
            min(DEFAULT_TOLERANCE, step_size / 4) if rubric.tolerance is None else rubric.tolerance
        )
        self.comparator = Comparator(references.problem.vector_count, tolerance, step_size)
        self.separator_checker = None
        run_independent_parts: Sequence[Part] = ()
        if rubric.accept == "any_separator" and self._is_separable():
            run_independent_parts = _SEPARATOR_PARTS
            self.separator_checker = SeparatorChecker(references, budget)
        elif rubric.accept == "any_separator" or self._is_status_only_on_inseparable_rows():
            run_independent_parts = ("status",)
        self.parts_checked_if_provided = run_independent_parts or PARTS
        if any(part not in run_independent_parts for part in required):
            references.check_completeness()

    def _is_separable(self) -> bool:
        if self.references.separable is None:
            raise InvalidInputError(
                "A bounded search could not determine whether these rows are separable, which "
                '`accept="any_separator"` requires. Use "same_run".',
                "/accept",
            )
        return self.references.separable

    def _is_status_only_on_inseparable_rows(self) -> bool:
        """If so, a student may stop before `max_epochs`, once the status is evident."""
        required = [part for part in _SEPARATOR_PARTS if part in self.required_parts]
        return required == ["status"] and self.references.separable is False

    @cached_property
    def bug_pattern_index(self) -> BugPatternIndex:
        return BugPatternIndex(
            self.references, self.comparator, ComputeBudget(self.limits, _DIAGNOSIS_BUDGET_FRACTION)
        )

    def grade_answer(self, answer: Answer) -> Result:
        parts = [
            part
            for part in PARTS
            if part in self.required_parts
            or (part in answer.provided_parts and part in self.parts_checked_if_provided)
        ]
        parsed_parts = [p for p in parts if p in answer.provided_parts and p not in answer.errors]
        outcomes = self._check_separator(answer, parsed_parts) if self.separator_checker else {}
        compared_parts = [part for part in parsed_parts if part not in outcomes]
        malformed_step = None
        if "steps" in parts and "steps" in answer.errors and answer.steps is not None:
            malformed_step = len(answer.steps) + 1
            compared_parts.append("steps")  # An earlier step may be incorrect.
        mismatches = self._compare_with_closest_run(answer, compared_parts)

        checks = []
        for part in parts:
            if part in outcomes:
                passed, message = outcomes[part]
            elif part not in parsed_parts:
                passed, message = False, answer.errors.get(part) or feedback.format_missing(part)
            elif mismatch := mismatches.get(part):
                passed, message = (
                    False,
                    feedback.format_mismatch(part, mismatch, self.rubric.reveal),
                )
            else:
                passed, message = True, feedback.format_correct(part)
            # An optional part earns no points, or easy parts could inflate the score.
            is_unscored = passed and part not in self.scored_parts
            max_points = 0.0 if is_unscored else self.rubric.get_points(part)
            checks.append(Check(part, passed, message, max_points * passed, max_points))

        earned_points = sum(check.points for check in checks)
        possible_points = sum(check.max_points for check in checks)
        has_incorrect_number = any(
            not check.passed and check.name in parsed_parts and check.name != "status"
            for check in checks
        )
        return Result(
            correct=all(check.passed for check in checks),
            score=earned_points / possible_points,
            points=earned_points * (self.max_points / possible_points),
            max_points=self.max_points,
            checks=checks,
            first_wrong_step=(
                mismatches["steps"].item_number if "steps" in mismatches else malformed_step
            ),
            diagnosis=self._diagnose_answer(answer) if has_incorrect_number else None,
        )

    def _compare_with_closest_run(self, answer: Answer, parts: list[Part]) -> dict[Part, Mismatch]:
        """Compare all `parts` with the one best-scoring run, so that a mix of runs fails."""
        get_points = self.rubric.get_points

        def compute_loss(mismatches: dict[Part, Mismatch]) -> tuple[float, ...]:
            failed = [part for part in mismatches if part not in answer.errors]
            lost_points = sum(get_points(part) for part in failed if part in self.scored_parts)
            penalty = sum(get_points(part) for part in failed if part not in self.scored_parts)
            score = (self.max_points - lost_points) / (self.max_points + penalty)
            return -score, len(mismatches), -sum(m.item_number for m in mismatches.values())

        mismatches_per_run = []
        for run in self.references.runs:
            mismatches = {
                p: mismatch
                for p in parts
                if (mismatch := self.comparator.find_mismatch(answer, p, run))
            }
            if not mismatches:
                return mismatches
            mismatches_per_run.append(mismatches)
        return min(mismatches_per_run, key=compute_loss)

    def _check_separator(self, answer: Answer, parts: list[Part]) -> dict[Part, _CheckOutcome]:
        assert self.separator_checker
        bias = answer.bias if self.fixed_bias is None else self.fixed_bias
        if answer.weights is None or bias is None:
            joint_outcome = False, feedback.NEEDS_WEIGHTS_AND_BIAS
        elif (row := self.separator_checker.find_misclassified_row(answer.weights, bias)) is None:
            joint_outcome = True, feedback.SEPARATES_ROWS
        else:
            joint_outcome = False, feedback.format_misclassified(row)
        outcomes: dict[Part, _CheckOutcome] = {
            "weights": joint_outcome,
            "bias": joint_outcome,
            "status": (True, feedback.format_correct("status")),
        }
        if answer.bias is not None and np.any(answer.bias != bias):
            outcomes["bias"] = False, feedback.BIAS_IS_FIXED
        if answer.status != "converged":
            outcomes["status"] = (
                False,
                feedback.format_mismatch("status", Mismatch("converged"), self.rubric.reveal),
            )
        return {part: outcome for part, outcome in outcomes.items() if part in parts}

    def _diagnose_answer(self, answer: Answer) -> Diagnosis | None:
        if self.references.problem.vector_count > 1:
            return None  # Bug patterns are defined only for binary problems.
        matching_codes = self.bug_pattern_index.find_matching_codes(answer)
        codes = [code for code in feedback.BUG_DESCRIPTIONS if code in matching_codes]
        return Diagnosis(codes[0], feedback.format_diagnosis(codes), codes) if codes else None
