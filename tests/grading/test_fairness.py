import itertools
import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests import reference
from tests.grading.helpers import (
    ALL_PARTS,
    build_reference_answer,
    get_failed_parts,
    grade_answer,
    grade_answers,
    select_parts,
)
from tests.grading.student_programs import (
    BUG_CODES,
    EMULATED_SCORERS,
    SCORERS,
    generate_problem,
    solve_problem,
)
from tests.grading.sweep import run_sweep
from tests.problems import AND, generate_bodies, train_to_end

DECIMAL_RATE_AND = {**AND, "learning_rate": 0.1, "max_epochs": 20}


def test_correct_answers_pass_and_bugs_are_diagnosed_over_a_thousand_problems():
    def grade_batch(problem, answers):
        results = grade_answers(problem, answers)
        return [
            (result.correct, result.diagnosis.codes if result.diagnosis else [])
            for result in results
        ]

    failed_counts, diagnosed_counts = run_sweep(range(1000), grade_batch)
    for bug in BUG_CODES:
        assert failed_counts[bug] > 400
        assert diagnosed_counts[bug] >= 0.95 * failed_counts[bug], bug


def test_the_summation_orders_of_other_processors_and_libraries_pass():
    for seed in range(60):
        problem = generate_problem(seed)
        answers = [solve_problem(problem, scorer) for scorer in EMULATED_SCORERS]
        assert all(result.correct for result in grade_answers(problem, answers, require=ALL_PARTS))


def test_weights_that_are_rounded_after_each_update_pass():
    for seed in range(300):
        problem = generate_problem(seed)
        answers = [
            solve_problem(problem, scorer, decimal_places=decimal_places)
            for scorer in SCORERS
            for decimal_places in (2, 10)
        ]
        assert all(result.correct for result in grade_answers(problem, answers, require=ALL_PARTS))


WIDE_ROWS_SCRIPT = """
import numpy as np
from tests.grading.helpers import grade_answers
rng = np.random.default_rng(0)
for feature_count in (5, 9, 19, 35, 60, 140):
    X, y = rng.integers(0, 2, (40, feature_count)).astype(float), rng.integers(0, 2, 40)
    answers = []
    for rows in (X, np.asfortranarray(X)):
        for dot in (np.dot, lambda w, x: np.sum(w * x)):
            w, b = np.zeros(feature_count), 0.0
            for x, label in [*zip(rows, y)] * 10:
                update = 0.1 * (label - (dot(w, x) + b >= 0))
                w, b = w + update * x, b + update
            answers.append({"weights": w.tolist(), "bias": float(b)})
    problem = {"X": X, "y": y.tolist(), "learning_rate": 0.1, "max_epochs": 10}
    assert all(result.correct for result in grade_answers(problem, answers)), feature_count
"""


@pytest.mark.parametrize("blas_kernel", ["", "Nehalem"])
def test_numpy_passes_on_wide_rows_whichever_blas_kernel_it_uses(blas_kernel):
    overrides = {"OPENBLAS_CORETYPE": blas_kernel} if blas_kernel else {}
    subprocess.run([sys.executable, "-c", WIDE_ROWS_SCRIPT], env=os.environ | overrides, check=True)


@pytest.mark.parametrize("arithmetic", ["auto", "exact", "float64"])
def test_both_the_exact_and_the_float_run_pass_when_they_diverge(arithmetic):
    answers = [
        {"weights": [0.2, 0.1], "bias": -0.3, "epochs": 6},
        {"weights": [0.2, 0.1], "bias": -0.20000000000000004, "epochs": 4},
        {"weights": [0.2, 0.1], "bias": -0.2, "epochs": 4},
    ]
    results = grade_answers({**DECIMAL_RATE_AND, "arithmetic": arithmetic}, answers)
    assert [result.correct for result in results] == [True] * 3


@pytest.mark.parametrize("part", ["bias", "epochs", "updates", "history", "steps"])
def test_a_mix_of_two_correct_runs_fails(part):
    exact_answer, float_answer = (
        solve_problem(DECIMAL_RATE_AND, "fractions"),
        solve_problem(DECIMAL_RATE_AND, "bias last"),
    )
    assert get_failed_parts(
        grade_answer(
            DECIMAL_RATE_AND, exact_answer | select_parts(float_answer, part), require=ALL_PARTS
        )
    ) == [part]


@pytest.mark.parametrize("rate", [1, 0.5, 0.25])
def test_only_one_run_is_correct_when_floats_are_exact(rate):
    grid = list(itertools.product(range(-5, 6), repeat=3))
    answers = [{"weights": [a * rate, b * rate], "bias": c * rate} for a, b, c in grid]
    results = grade_answers({**AND, "learning_rate": rate}, answers)
    assert [point for point, result in zip(grid, results, strict=True) if result.correct] == [
        (2, 1, -3)
    ]


@pytest.mark.parametrize(
    "problem",
    [
        {**AND, "learning_rate": 1 / 3},
        {"X": [[10**9, 10**9 + 1], [10**9 + 1, 10**9], [-(10**9), 10**9]], "y": [0, 1, 0]},
        {"X": [[1e-200], [2e-200], [-1e-200]], "y": [1, 0, 1]},
        {"X": [[1e18, 1], [1, 1], [1e18, -1], [-3, 5]], "y": [0, 1, 1, 0]},
        {"X": [[1 / 7, 2 / 7], [2 / 7, 1 / 7], [3 / 7, 3 / 7]], "y": [0, 1, 0]},
    ],
)
def test_fractions_pass_when_the_numbers_are_too_long_for_exact_training(problem):
    problem = {**problem, "max_epochs": 20}
    answers = [solve_problem(problem, scorer) for scorer in SCORERS]
    assert all(result.correct for result in grade_answers(problem, answers, require=ALL_PARTS))


@pytest.mark.parametrize(
    "compute_delta",
    [
        lambda rate, error, x: rate * error * x,
        lambda rate, error, x: rate * (error * x),
        lambda rate, error, x: rate * x * error,
    ],
)
def test_an_update_may_be_multiplied_in_any_order(compute_delta):
    for seed in range(100):
        problem = generate_problem(seed) | {"update": "error"}
        problem["y"] = [3 * label for label in problem["y"]]
        w = np.zeros(len(problem["X"][0]) + 1)
        for row, label in [*zip(problem["X"], problem["y"], strict=True)] * problem["max_epochs"]:
            x = np.array([*row, 1])
            w += compute_delta(problem["learning_rate"], label - 3 * (w @ x >= 0), x)
        assert grade_answer(problem, {"weights": w[:-1].tolist(), "bias": float(w[-1])}).correct


def test_the_service_float_run_passes_when_the_label_distance_is_inexact():
    X = [[1, 2, 0, 2], [0, 1, -1, 0], [2, 2, -1, 2], [2, -1, 1, 0], [-1, 0, 1, -1]]
    problem = {"X": X, "y": [0.3, 0.1, 0.1, 0.1, 0.1], "update": "error", "tie": "negative"}
    problem |= {"learning_rate": 0.3, "max_epochs": 8}
    history = train_to_end(**problem, arithmetic="float64")[0].trace.mistake_counts.tolist()
    assert grade_answer(problem, {"history": history}, require=["history"]).correct


@settings(max_examples=150)
@given(generate_bodies(max_epochs=12), st.booleans())
def test_the_reference_implementation_passes_under_every_gradable_option(
    body, repeating_decimal_rate
):
    body["learning_rate"] /= 7 if repeating_decimal_rate else 1
    assume(len(body["classes"]) == 2 and (body["degree"] < 3 or not np.any(np.mod(body["X"], 1))))

    answers = [
        build_reference_answer(body, number, every_visit)
        for number, every_visit in itertools.product((reference.to_fraction, float), (False, True))
    ]
    answers.append(answers[0] | {"bias": answers[0]["bias"] + 0.000123})
    results = grade_answers(body, answers, require=ALL_PARTS)
    assert [get_failed_parts(result) for result in results] == [[], [], [], [], ["bias"]]
