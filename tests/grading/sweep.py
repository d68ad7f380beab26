"""Grades correct and buggy answers to many seeded problems, through any grading interface."""

from collections import Counter
from itertools import product

from tests.grading.helpers import ALL_PARTS, select_parts
from tests.grading.student_programs import (
    BUG_CODES,
    EMULATED_SCORERS,
    SCORERS,
    generate_problem,
    has_same_vectors,
    solve_problem,
)


def run_sweep(seeds, grade_batch):
    """Return, per bug, the number of answers that failed and the number diagnosed with its code.

    `grade_batch(problem, answers)` returns `(correct, diagnosis codes)` for each answer.
    A buggy answer may pass only if some correct program produces the same vectors.
    """
    failed_counts, diagnosed_counts = Counter(), Counter()
    for seed in seeds:
        problem, every_visit = generate_problem(seed), seed % 2 == 0
        parts = ALL_PARTS if seed % 5 < 3 else ["weights", "bias"]
        buggy_scorer = list(SCORERS)[seed // 3 % 4]
        correct_answers = [
            select_parts(solve_problem(problem, scorer, None, every_visit), *parts)
            for scorer in SCORERS
        ]
        buggy_answers = [
            select_parts(solve_problem(problem, buggy_scorer, bug, every_visit), *parts)
            for bug in BUG_CODES
        ]
        results = grade_batch(problem, correct_answers + buggy_answers)
        assert all(correct for correct, _ in results[: len(correct_answers)]), seed
        for bug, answer, (correct, codes) in zip(
            BUG_CODES, buggy_answers, results[len(correct_answers) :], strict=True
        ):
            if any(has_same_vectors(answer, other) for other in correct_answers):
                continue
            if correct:
                emulated_answers = (
                    solve_problem(problem, scorer, None, every_visit, decimal_places)
                    for decimal_places, scorer in product((None, 10), EMULATED_SCORERS)
                )
                assert any(
                    has_same_vectors(answer, select_parts(other, *parts))
                    for other in emulated_answers
                ), seed
            else:
                failed_counts[bug] += 1
                diagnosed_counts[bug] += BUG_CODES[bug] in codes
    return failed_counts, diagnosed_counts
