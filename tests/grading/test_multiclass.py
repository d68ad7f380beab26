"""Grading with three classes or more."""

import random

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from service.common.errors import InvalidInputError
from tests import reference
from tests.grading.helpers import (
    ALL_PARTS,
    build_reference_answer,
    get_failed_parts,
    grade_answer,
    grade_answers,
)
from tests.grading.student_programs import SCORERS
from tests.problems import generate_bodies

STRATEGIES = ["one_vs_rest", "argmax"]
TRIANGLE = {"X": [[1, 0], [0, 1], [-1, -1]], "y": ["a", "b", "c"]}


def generate_multiclass_problem(seed, strategy, scale, rate):
    rng = random.Random(seed)
    X = [[rng.randint(-9, 9) / scale for _ in range(3)] for _ in range(6)]
    options = {"multiclass": strategy, "learning_rate": rate, "max_epochs": rng.randint(1, 12)}
    return {"X": X, "y": rng.sample("aabbcc", 6), **options}


def iter_correct_answers(problem, monkeypatch):
    yield build_reference_answer(problem)
    for score in SCORERS.values():
        with monkeypatch.context() as patch:
            patch.setattr(
                reference, "compute_score", lambda v, x, score=score: score(v[:-1], v[-1], x)
            )
            yield build_reference_answer(problem, float, every_visit=True)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize(("scale", "rate"), [(1, 1), (4, 0.5), (1, 0.1), (10, 1), (10, 0.3)])
def test_every_correct_program_passes_or_the_problem_is_rejected(
    strategy, scale, rate, monkeypatch
):
    rejected_count = 0
    for seed in range(40):
        problem = generate_multiclass_problem(seed, strategy, scale, rate)
        try:
            results = grade_answers(
                problem, [*iter_correct_answers(problem, monkeypatch)], require=ALL_PARTS
            )
        except InvalidInputError:
            rejected_count += 1
        else:
            assert all(result.correct for result in results), seed
    floats_are_exact = scale != 10 and rate != 0.1
    assert rejected_count == 0 if floats_are_exact else rejected_count < 30


@settings(max_examples=100)
@given(generate_bodies(max_epochs=12), st.sampled_from(STRATEGIES), st.booleans())
def test_the_reference_implementation_passes_under_every_option(body, strategy, use_integers):
    for option in ("update", "initial_weights", "initial_bias")[: 3 * (len(body["classes"]) == 2)]:
        body.pop(option, None)
    if len(body["classes"]) == 2:
        body["classes"] = [*body["classes"], "maybe" if "no" in body["classes"] else 7]
    body |= {"multiclass": strategy} | ({"tie": "positive"} if strategy == "argmax" else {})
    if use_integers:
        body |= {"X": np.sign(body["X"]).tolist(), "learning_rate": 0.25}
    answers = [build_reference_answer(body), build_reference_answer(body, float, every_visit=True)]
    answers.append(answers[0] | {"bias": [bias + 0.000123 for bias in answers[0]["bias"]]})
    try:
        results = grade_answers(body, answers, require=ALL_PARTS)
    except InvalidInputError:
        assume(False)
    assert [get_failed_parts(result) for result in results] == [[], [], ["bias"]]


def test_a_run_with_a_near_tie_is_rejected_with_its_epoch():
    problem = {"X": [[0, 0], [0, 1], [1, 0], [1, 1]], "y": [0, 1, 1, 2], "learning_rate": 0.1}
    assert (
        build_reference_answer(problem)["updates"]
        != build_reference_answer(problem, float)["updates"]
    )
    with pytest.raises(InvalidInputError, match=r"three classes or more.* in epoch \d"):
        grade_answer(problem, {})
    assert grade_answer(problem, {"status": "oscillating"}, require=["status"]).correct


@pytest.mark.parametrize("accept", ["same_run", "any_separator"])
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_trivial_malformed_and_reordered_answers_score_zero(strategy, accept):
    problem = {**TRIANGLE, "multiclass": strategy, "initial_bias": [1, 0, 0]}
    correct_answer = build_reference_answer(problem)
    weights, bias = correct_answer["weights"], correct_answer["bias"]
    answers = [
        {},
        {"weights": [[0, 0]] * 3, "bias": [0, 0, 0]},
        {"weights": weights[0], "bias": bias[0]},
        {"weights": weights[:2], "bias": bias[:2]},
        {"weights": np.transpose(weights).tolist(), "bias": [bias]},
        {"weights": weights[::-1], "bias": [9, 9, 9]},
        {"weights": [[np.nan, 0]] * 3, "bias": [np.inf] * 3},
    ]
    results = grade_answers(problem, [correct_answer, *answers], accept=accept)
    assert [result.score for result in results] == [1] + [0] * len(answers)


def test_an_incorrect_step_is_reported_and_revealed_with_one_entry_per_class():
    problem = {**TRIANGLE, "multiclass": "argmax"}
    answer = build_reference_answer(problem)
    answer["steps"][0]["bias"][2] += 1
    hidden, revealed = (grade_answer(problem, answer, reveal=reveal) for reveal in (False, True))
    assert (hidden.first_wrong_step, hidden.diagnosis) == (1, None)
    assert hidden.checks[-1].message == "Your steps are first incorrect at step 1, in the bias."
    expected = '{"weights": [[0.0, -1.0], [0.0, 1.0], [0.0, 0.0]], "bias": [-1.0, 1.0, 0.0]}.'
    assert revealed.checks[-1].message.endswith(expected)


@pytest.mark.parametrize(
    ("weights", "bias", "expected_strategies"),
    [
        ([[2, 0], [0, 2], [-1, -1]], [-1, -1, -1], STRATEGIES),
        ([[2, 0], [0, 2], [-1, -1]], [5, 5, 5], ["argmax"]),
        # The first row ties the first two classes in exact arithmetic, but not in float64.
        ([[0.3, 0], [0.1, 1], [-1, -1]], [0, 0.2, 0], ["argmax"]),
        ([[2, 1], [0, 1], [-1, -1]], [0, 0, 0], []),  # Here the second row ties them.
    ],
)
def test_any_weights_that_would_make_no_update_are_a_separator(weights, bias, expected_strategies):
    def is_accepted(strategy):
        problem = {**TRIANGLE, "multiclass": strategy, "learning_rate": 0.1}
        return grade_answer(
            problem, {"weights": weights, "bias": bias}, accept="any_separator"
        ).correct

    assert [strategy for strategy in STRATEGIES if is_accepted(strategy)] == expected_strategies
