import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from service.common.errors import InvalidInputError
from service.common.limits import Limits
from tests.grading.helpers import (
    ALL_PARTS,
    get_failed_parts,
    grade_answer,
    grade_answers,
    select_parts,
)
from tests.grading.student_programs import solve_problem
from tests.problems import AND, XOR

CORRECT_ANSWER = solve_problem({**AND, "max_epochs": 20})
VISIT_STEPS = solve_problem({**AND, "max_epochs": 20}, every_visit=True)["steps"]
FINAL_VECTOR = select_parts(CORRECT_ANSWER, "weights", "bias")
ZERO_VECTOR = {"weights": [0, 0], "bias": 0}


def test_a_correct_answer_earns_every_point():
    result = grade_answer(AND, CORRECT_ANSWER, require=ALL_PARTS)
    assert (result.correct, result.score, result.points, result.max_points) == (True, 1, 7, 7)
    assert result.first_wrong_step is result.diagnosis is None


@pytest.mark.parametrize("accept", ["same_run", "any_separator"])
@pytest.mark.parametrize(
    "answer",
    [
        {},
        None,
        "2, 1, -3",
        [2, 1, -3],
        {"status": "converged", "epochs": 6},
        {"weights": [math.nan, 1], "bias": math.nan},
        {"weights": [math.inf, math.inf], "bias": -math.inf},
        {"weights": [10**400, 1], "bias": -(10**400)},
        {"weights": [2, 1, -3]},
        {"weights": [2], "bias": [[-3]]},
        {"weights": [], "bias": None},
        {"weights": ["two", "1"], "bias": "b = -3"},
        {"weights": [2, True], "bias": False},
        {"weights": [1e308, 1e308], "bias": 1e308},
        ZERO_VECTOR,
    ],
)
def test_an_empty_or_malformed_answer_scores_zero_and_affects_no_other(answer, accept):
    malformed_result, correct_result = grade_answers(AND, [answer, FINAL_VECTOR], accept=accept)
    assert (malformed_result.correct, malformed_result.score, correct_result.correct) == (
        False,
        0,
        True,
    )


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.just("<b>"),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([*ALL_PARTS, "mistakes", "<b>"]), inner, max_size=4)
    ),
)


@given(st.sampled_from(ALL_PARTS), JSON_VALUES)
def test_arbitrary_json_in_one_part_fails_only_that_part_and_is_never_quoted(part, value):
    result = grade_answer(AND, CORRECT_ANSWER | {part: value}, require=ALL_PARTS, reveal=True)
    assert get_failed_parts(result) == ([] if value == CORRECT_ANSWER[part] else [part])
    assert "<" not in repr(result)


def test_zero_weights_pass_when_they_are_correct():
    assert grade_answer({"X": [[1, 2]], "y": [1]}, ZERO_VECTOR | {"steps": []}).correct


def test_zero_weights_fail_despite_a_tiny_rate_or_a_large_tolerance():
    tiny_rate_problem = {**AND, "learning_rate": 1e-8}
    assert grade_answer(tiny_rate_problem, {"weights": [2e-8, 1e-8], "bias": -3e-8}).correct
    assert not grade_answer(tiny_rate_problem, {"weights": [3e-8, 2e-8], "bias": -4e-8}).correct
    assert not grade_answer(tiny_rate_problem, ZERO_VECTOR).correct
    assert not grade_answer(AND, ZERO_VECTOR, tolerance=5).correct


@pytest.mark.parametrize(
    ("error", "rubric", "correct"),
    [
        (9e-7, {}, True),
        (2e-6, {}, False),
        (0.01, {"tolerance": 0.01}, True),
        (1e-9, {"tolerance": 0}, False),
    ],
)
def test_numbers_are_compared_within_the_tolerance(error, rubric, correct):
    assert (
        grade_answer(AND, {"weights": [2 + error, 1], "bias": -3 - error}, **rubric).correct
        is correct
    )


def test_points_weight_the_checks_and_make_a_part_required():
    result = grade_answer(AND, FINAL_VECTOR | {"bias": 5}, points={"weights": 3, "steps": 4})
    assert get_failed_parts(result) == ["bias", "steps"]
    assert (result.points, result.max_points, result.score) == (3, 8, 3 / 8)


def test_a_rubric_with_zero_total_points_is_rejected():
    with pytest.raises(InvalidInputError, match="is 0 for every required part"):
        grade_answer(AND, FINAL_VECTOR, points={"weights": 0, "bias": 0})


def test_an_optional_part_earns_no_points_but_must_be_correct():
    extra_correct, extra_incorrect = grade_answers(
        AND, [CORRECT_ANSWER | {"bias": 0}, FINAL_VECTOR | {"epochs": 9}]
    )
    assert (extra_correct.score, extra_correct.max_points) == (1 / 2, 2)
    assert (extra_incorrect.correct, extra_incorrect.score, extra_incorrect.points) == (
        False,
        2 / 3,
        4 / 3,
    )


def test_on_inseparable_rows_the_status_suffices_unless_more_is_required():
    xor, status_answer = {**XOR, "max_epochs": 50}, {"status": "oscillating"}
    for accept in ("same_run", "any_separator"):
        assert grade_answer(xor, status_answer, require=["status"], accept=accept).correct
        assert not grade_answer(
            xor, {"status": "converged"}, require=["status"], accept=accept
        ).correct
        assert get_failed_parts(grade_answer(xor, status_answer, accept=accept)) == [
            "weights",
            "bias",
        ]
        assert grade_answer(
            xor, status_answer | {"weights": [-1, 0], "bias": 0}, accept=accept
        ).correct
        assert not grade_answer(
            xor, status_answer | {"weights": [1, 0], "bias": 0}, accept=accept
        ).correct


def test_stopping_early_passes_on_inseparable_rows_if_only_the_status_is_required():
    early_answer = solve_problem({**XOR, "max_epochs": 1})
    assert grade_answer(XOR, early_answer, require=["status"]).correct
    assert not grade_answer(XOR, early_answer, require=["status", "weights", "bias"]).correct
    assert not grade_answer(AND, ZERO_VECTOR | {"status": "converged"}, require=["status"]).correct


def test_the_status_is_case_insensitive():
    assert grade_answer(AND, {"status": "Converged\n"}, require=["status"]).correct
    assert not grade_answer(AND, {"status": "not converged"}, require=["status"]).correct


def test_a_fixed_bias_earns_no_points_unless_points_names_it():
    problem = {"X": [[1, 2]], "y": [-1], "fit_bias": False}
    bias_only, correct_result, changed_bias = grade_answers(
        problem, [{"bias": 0}, {"weights": [-1, -2], "bias": 0}, {"weights": [-1, -2], "bias": -1}]
    )
    assert (bias_only.score, correct_result.score, changed_bias.score, changed_bias.correct) == (
        0,
        1,
        1 / 2,
        False,
    )
    assert grade_answer(problem, {"bias": 0}, points={"bias": 1}).score == 1 / 2


@pytest.mark.parametrize("prefix", [[], [ZERO_VECTOR]])
@pytest.mark.parametrize(
    "steps", [CORRECT_ANSWER["steps"], VISIT_STEPS, VISIT_STEPS[:-3], VISIT_STEPS[:-6]]
)
def test_steps_may_be_per_update_or_per_visit_with_an_optional_initial_vector(prefix, steps):
    assert grade_answer(AND, FINAL_VECTOR | {"steps": prefix + steps}).correct


@pytest.mark.parametrize("every_visit", [False, True])
def test_steps_with_the_initial_vector_are_numbered_as_submitted_and_diagnosed(every_visit):
    steps = [ZERO_VECTOR, *(VISIT_STEPS if every_visit else CORRECT_ANSWER["steps"])]
    steps[4] = {"weights": [9, 9], "bias": 9}
    assert grade_answer(AND, FINAL_VECTOR | {"steps": steps}).first_wrong_step == 5
    buggy = solve_problem(
        {**AND, "max_epochs": 20}, bug="zero is a mistake", every_visit=every_visit
    )
    assert (
        grade_answer(AND, buggy | {"steps": [ZERO_VECTOR, *buggy["steps"]]}).diagnosis.code
        == "tie_rule"
    )


@pytest.mark.parametrize("steps", [CORRECT_ANSWER["steps"], VISIT_STEPS])
@pytest.mark.parametrize(
    ("overrides", "expected_suffix"),
    [
        ({"bias": 9}, "in the bias."),
        ({"weights": [9, 9]}, "in the weights."),
        ({"weights": [9, 9], "bias": 9}, "in the weights and bias."),
        ({"bias": math.nan}, "`bias` must be one finite number."),
    ],
)
def test_the_first_incorrect_step_is_reported_with_its_incorrect_field(
    steps, overrides, expected_suffix
):
    for step_number in range(1, len(steps) + 1):
        incorrect_steps = [
            step | overrides if number >= step_number else step
            for number, step in enumerate(steps, 1)
        ]
        result = grade_answer(AND, FINAL_VECTOR | {"steps": incorrect_steps})
        assert (get_failed_parts(result), result.first_wrong_step) == (["steps"], step_number)
        assert f"step {step_number}" in result.checks[-1].message
        assert result.checks[-1].message.endswith(expected_suffix)


@pytest.mark.parametrize(
    ("steps", "step_number"),
    [
        ([], 1),
        (CORRECT_ANSWER["steps"][:-1], 11),
        (CORRECT_ANSWER["steps"] + CORRECT_ANSWER["steps"][-1:], 12),
        (CORRECT_ANSWER["steps"][-1:], 1),
        (VISIT_STEPS[:-7], 18),
        (VISIT_STEPS + VISIT_STEPS[-4:], 25),
        ([ZERO_VECTOR], 1),
    ],
)
def test_too_few_or_too_many_steps_fail(steps, step_number):
    result = grade_answer(AND, FINAL_VECTOR | {"steps": steps})
    assert (get_failed_parts(result), result.first_wrong_step) == (["steps"], step_number)


def test_a_run_that_ends_at_max_epochs_requires_the_visits_of_its_last_epoch():
    xor = {**XOR, "max_epochs": 3}
    answer = solve_problem(xor, every_visit=True)
    assert grade_answer(xor, answer | {"steps": answer["steps"][:-4]}).first_wrong_step == 9


@pytest.mark.parametrize(
    ("history", "message"),
    [
        ([2, 3, 3, 2, 1, 0], "is correct"),
        (
            [select_parts(epoch, "weights", "bias") for epoch in CORRECT_ANSWER["history"]],
            "is correct",
        ),
        ([2, 3, 4, 2, 1, 0], "epoch 3, in the number of mistakes"),
        ([2, 3, 3, 2, 1], "epoch 6 is missing"),
        ([2, 3, 3, 2, 1, 0, 0], "ended before epoch 7"),
        ([epoch | {"bias": 7} for epoch in CORRECT_ANSWER["history"]], "epoch 1, in the bias"),
        ([{}] * 6, "is invalid at epoch 1"),
    ],
)
def test_a_history_has_mistake_counts_or_epoch_end_weights_or_both(history, message):
    assert message in grade_answer(AND, {"history": history}, require=["history"]).checks[0].message


def test_feedback_contains_no_expected_value_unless_revealed():
    problem = {"X": [[737, 919]], "y": [-1]}
    answer = ZERO_VECTOR | {
        "epochs": 5,
        "updates": 5,
        "history": [ZERO_VECTOR],
        "steps": [ZERO_VECTOR],
    }
    messages = " ".join(check.message for check in grade_answer(problem, answer).checks)
    assert re.findall(r"\d+", messages) == ["1", "1"]  # The numbers of the first epoch and step.
    assert (
        "Expected [-737.0, -919.0]" in grade_answer(problem, answer, reveal=True).checks[0].message
    )


def test_an_answer_gets_the_same_result_alone_as_in_a_batch():
    problem = {**XOR, "learning_rate": 0.1, "max_epochs": 30}
    answers = [
        solve_problem(problem, bug="stale"),
        solve_problem(problem | {"max_epochs": 2}),
        FINAL_VECTOR,
        CORRECT_ANSWER,
    ]
    assert grade_answers(problem, answers) == [grade_answer(problem, answer) for answer in answers]


@pytest.mark.parametrize(
    ("overrides", "pointer"),
    [
        ({"standardize": True}, "/problem/standardize"),
        ({"degree": 3, "X": [[0.1], [0.2], [0.3], [0.4]]}, "/problem/degree"),
    ],
)
def test_an_ungradable_option_is_rejected_with_its_pointer(overrides, pointer):
    with pytest.raises(InvalidInputError) as raised:
        grade_answer(AND | overrides, FINAL_VECTOR)
    assert raised.value.field_errors[0][0] == pointer


def test_a_request_that_exceeds_the_compute_or_memory_limit_is_rejected():
    long_problem = {**XOR, "max_epochs": 1_000_000}
    with pytest.raises(InvalidInputError, match="PERCEPTRON_MAX_REQUEST_WORK"):
        grade_answer(long_problem, FINAL_VECTOR, limits=Limits(max_request_work=10**7))
    with pytest.raises(InvalidInputError, match="PERCEPTRON_MAX_REQUEST_WORK"):
        grade_answers(AND, [{}] * 60_000)
    with pytest.raises(InvalidInputError, match="PERCEPTRON_MAX_CELLS"):
        grade_answer(XOR, {"steps": [ZERO_VECTOR] * 3000}, limits=Limits(max_cells=10_000))


def test_a_high_max_epochs_uses_no_budget_when_the_run_converges_early():
    limits = Limits(max_request_work=10**7)
    assert get_failed_parts(
        grade_answer({**AND, "max_epochs": 1_000_000}, FINAL_VECTOR | {"bias": 0}, limits=limits)
    ) == ["bias"]


@pytest.mark.parametrize(
    ("weights", "bias"),
    [
        (["0.2", " 1e-1 "], "−.3"),
        (["1/5", "1 / 10"], "-3/10"),
        ([[0.2], [0.1]], [-0.3]),
        ([[0.2, 0.1]], [-0.3]),
    ],
)
def test_correct_numbers_pass_as_strings_or_in_numpy_shapes(weights, bias):
    answer = {"weights": weights, "bias": bias, "epochs": "6"}
    assert grade_answer({**AND, "learning_rate": 0.1}, answer).correct


@pytest.mark.parametrize(
    "bias",
    ["nan", "-inf", "1e999", "-3/0", "-3,0", "", "-3" + "0" * 10**5, [-3, -3]],
    ids=lambda bias: str(bias)[:9],
)
def test_a_value_that_is_not_one_finite_number_fails_its_check(bias):
    result = grade_answer(AND, {"weights": [2, 1], "bias": bias})
    assert [check.message for check in result.checks if not check.passed] == [
        "`bias` must be one finite number."
    ]
