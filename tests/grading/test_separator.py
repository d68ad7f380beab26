import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.grading.helpers import get_failed_parts, grade_answer, grade_answers
from tests.grading.student_programs import SCORERS, generate_problem, solve_problem
from tests.problems import AND, XOR
from tests.reference import to_fraction


def is_accepted(problem, weights, bias):
    return grade_answer(problem, {"weights": weights, "bias": bias}, accept="any_separator").correct


@pytest.mark.parametrize(
    ("weights", "bias", "expected_ties"),
    [
        ([1, 1], -1.5, ["positive", "negative", "mistake"]),
        ([1, 1], -2, ["positive"]),
        ([1, 1], -1, ["negative"]),
        ([0.1, 0.7], -0.8, ["positive"]),  # In float64 the last score is just below 0.
        ([0.1, 0.2], -0.3, ["positive"]),  # In float64 it is just above 0.
        ([1, 1], -2.0000000000000004, []),
        ([1.5e308, 1.5e308], -1.7e308, ["positive", "negative", "mistake"]),
        ([5e-324, 5e-324], -1e-323, ["positive"]),
    ],
)
def test_a_row_on_the_boundary_follows_the_tie_rule_exactly(weights, bias, expected_ties):
    tie_rules = ["positive", "negative", "mistake"]
    assert [
        tie for tie in tie_rules if is_accepted({**AND, "tie": tie}, weights, bias)
    ] == expected_ties


TENTHS = st.integers(-4, 4).map(lambda integer: integer / 10)


@given(st.lists(st.tuples(TENTHS, TENTHS), min_size=1, max_size=5), TENTHS, TENTHS, TENTHS)
def test_weights_separate_rows_that_they_labelled_in_exact_arithmetic(X, w1, w2, bias):
    assume(w1 or w2)
    scores = [to_fraction(w1) * to_fraction(a) + to_fraction(w2) * to_fraction(b) for a, b in X]
    y = [int(score + to_fraction(bias) / 10 >= 0) for score in scores]
    bias = float(to_fraction(bias) / 10)
    assert is_accepted({"X": X, "y": y, "classes": [0, 1]}, [w1, w2], bias)


def test_a_correct_run_is_a_separator_if_it_converged():
    converged_count = 0
    for seed in range(300):
        problem = generate_problem(seed)
        answers = [solve_problem(problem, scorer) for scorer in SCORERS]
        answers = [answer for answer in answers if answer["status"] == "converged"]
        results = grade_answers(problem, answers, accept="any_separator")
        assert all(result.correct for result in results), seed
        converged_count += len(results)
    assert converged_count > 1000


@pytest.mark.parametrize(
    ("X", "y", "learning_rate", "row_index"),
    [
        ([[0.1], [0.8], [0.4]], [0, 1, 1], 0.3, 2),
        ([[-1, -1], [-5, 6], [-4, 8]], [0, 0, 1], 0.3, 1),
        ([[-0.3, 0.6], [0.3, 0.9]], [1, 0], 1, 0),
    ],
)
def test_a_converged_float_run_passes_though_exact_scoring_misclassifies_a_row(
    X, y, learning_rate, row_index
):
    problem = {"X": X, "y": y, "learning_rate": learning_rate, "max_epochs": 8}
    answer = solve_problem(problem)
    assert answer["status"] == "converged"
    assert grade_answer(problem, answer, accept="any_separator").correct
    # At another learning rate, no correct run ends on these weights.
    result = grade_answer(problem | {"learning_rate": 0.001}, answer, accept="any_separator")
    assert f"misclassify row {row_index} " in result.checks[0].message


def test_a_low_max_epochs_does_not_make_separable_rows_inseparable():
    problem = {**AND, "max_epochs": 2}
    assert is_accepted(problem, [1, 1], -1.5)
    result = grade_answer(problem, solve_problem(problem), accept="any_separator")
    assert get_failed_parts(result) == ["weights", "bias", "status"]


def test_a_separator_must_keep_a_fixed_bias():
    problem = {**AND, "fit_bias": False, "initial_bias": -3}
    assert is_accepted(problem, [2, 2], -3)
    assert not is_accepted(problem, [1, 1], -1.5)
    assert not is_accepted(problem, [2, 2], -2.5)
    assert grade_answer(
        problem, {"weights": [2, 2]}, accept="any_separator", require=["weights"]
    ).correct


def test_a_separator_may_use_polynomial_features():
    assert is_accepted({**XOR, "degree": 2}, [1, 1, 0, -2, 0], -1)


def test_the_run_behind_a_separator_is_checked_only_if_required():
    answer = {"weights": [1, 1], "bias": -1.5, "epochs": 99}
    assert grade_answer(AND, answer, accept="any_separator").correct
    assert get_failed_parts(
        grade_answer(AND, answer, accept="any_separator", points={"epochs": 1})
    ) == ["epochs"]
