from typing import get_args

import pytest

from service.common.limits import Limits
from service.grading import feedback
from service.grading.bug_patterns import BugCode
from tests.grading.helpers import grade_answer, select_parts
from tests.grading.student_programs import BUG_CODES, solve_problem
from tests.problems import AND, XOR

PROBLEM = {**AND, "learning_rate": 0.25, "max_epochs": 20}


def test_every_code_has_a_description_and_a_student_program():
    assert set(get_args(BugCode)) == set(feedback.BUG_DESCRIPTIONS) == set(BUG_CODES.values())


@pytest.mark.parametrize(("bug", "code"), BUG_CODES.items())
def test_a_bug_is_diagnosed_from_its_steps(bug, code):
    assert grade_answer(PROBLEM, solve_problem(PROBLEM, bug=bug)).diagnosis.code == code


@pytest.mark.parametrize("bug", BUG_CODES)
def test_a_bug_is_diagnosed_only_if_it_reproduces_every_number(bug):
    answer = solve_problem(PROBLEM, bug=bug)
    assert grade_answer(PROBLEM, answer | {"updates": answer["updates"] + 1000}).diagnosis is None


def test_all_matching_bugs_are_reported():
    diagnosis = grade_answer(AND, {"weights": [0, 0], "bias": 0}).diagnosis
    assert diagnosis.codes[:2] == [diagnosis.code, "zero_one_labels"]
    assert diagnosis.message.startswith("Several bugs")


def test_an_incorrect_status_or_count_alone_has_no_diagnosis():
    assert (
        grade_answer(AND, {"weights": [2, 1], "bias": -3, "status": "oscillating"}).diagnosis
        is None
    )
    assert grade_answer(AND, {"epochs": 1}, require=["epochs"]).diagnosis is None


def test_stopping_one_epoch_before_max_epochs_is_diagnosed():
    answer = solve_problem({**XOR, "max_epochs": 999})
    assert (
        grade_answer(XOR, select_parts(answer, "weights", "bias", "updates")).diagnosis.code
        == "stopped_early"
    )


def test_a_problem_that_exceeds_the_diagnosis_budget_is_still_graded():
    limits, answer = Limits(max_request_work=10**6), solve_problem(PROBLEM, bug="stale")
    result = grade_answer(PROBLEM, select_parts(answer, "weights", "bias"), limits=limits)
    assert (result.correct, result.diagnosis) == (False, None)


def test_restarting_after_each_update_is_diagnosed_beyond_max_epochs():
    answer = solve_problem({**AND, "max_epochs": 100}, bug="back to the first row")
    result = grade_answer({**AND, "max_epochs": 6}, answer)
    assert answer["epochs"] > 6
    assert result.diagnosis.code == "restarts"
