import hashlib
import itertools
import json
from dataclasses import asdict

import numpy as np
import pytest
from scipy.optimize import linprog

from service.grading.exercises import MAX_FEATURES, MAX_ROWS, MIN_ROWS, generate_exercise
from tests.grading.helpers import grade_answer, select_parts
from tests.grading.student_programs import BUG_CODES, solve_problem

RESTART_BUG = "back to the first row"
KINDS = ["separable", "inseparable"]
SHAPES = list(itertools.product(range(MIN_ROWS, MAX_ROWS + 1), range(1, MAX_FEATURES + 1)))


@pytest.mark.parametrize(
    ("params", "X", "y"),
    [
        (
            ("1", "separable", 5, 2),
            [[1, -3], [-4, -4], [-1, -4], [-4, -1], [3, -1]],
            [1, -1, 1, -1, 1],
        ),
        (
            ("2", "separable", 5, 2),
            [[3, 4], [4, -2], [-3, -4], [-2, -2], [-3, 0]],
            [1, -1, -1, 1, 1],
        ),
        (
            ("ada@example.edu", "separable", 6, 3),
            [[4, -1, -1], [4, -3, 2], [2, 3, -2], [3, -4, -1], [-3, 0, 2], [3, 0, 2]],
            [1, 1, 1, -1, 1, 1],
        ),
        (
            ("1", "inseparable", 5, 2),
            [[2, 2], [1, -4], [3, 0], [-4, -2], [2, -2]],
            [1, -1, -1, -1, 1],
        ),
        (("42", "inseparable", 4, 1), [[4], [-1], [-3], [1]], [1, -1, 1, 1]),
    ],
)
def test_a_seed_gives_the_same_exercise_in_every_release(params, X, y):
    assert asdict(generate_exercise(*params)) == {"X": X, "y": y, "max_epochs": 5}


def test_every_shape_gives_the_same_exercise_in_every_release():
    exercises = [
        asdict(generate_exercise("pinned", kind, *shape)) for kind in KINDS for shape in SHAPES
    ]
    assert hashlib.sha256(json.dumps(exercises).encode()).hexdigest()[:16] == "08bb364c1beb8482"


@pytest.mark.parametrize("kind", KINDS)
def test_an_exercise_has_small_values_few_epochs_and_the_requested_kind(kind):
    for seed, (row_count, feature_count) in enumerate(SHAPES):
        problem = asdict(generate_exercise(str(seed), kind, row_count, feature_count))
        X, y = np.array(problem["X"]), np.array(problem["y"])
        assert np.unique(X, axis=0).shape == (row_count, feature_count)
        assert np.abs(X).max() <= (4 if feature_count > 1 else row_count)
        signed_rows = y[:, None] * np.column_stack((X, np.ones(row_count)))
        solution = linprog(
            np.zeros(feature_count + 1), -signed_rows, -np.ones(row_count), bounds=(None, None)
        )
        answer = solve_problem(problem)
        assert solution.success == (kind == "separable") == (answer["history"][-1]["mistakes"] == 0)
        assert 3 <= answer["epochs"] <= 5


@pytest.mark.parametrize("kind", KINDS)
def test_each_bug_pattern_ends_on_a_distinct_vector(kind):
    # "rate ignored" is no bug at rate 1. "labels as signs" stays at the initial zeros, as
    # "zero never updates" does.
    bugs = [bug for bug in BUG_CODES if bug not in ("rate ignored", "labels as signs", RESTART_BUG)]
    for seed in range(100):
        problem, codes_by_vector = asdict(generate_exercise(str(seed), kind, 5, 2)), {}
        for bug in (None, *bugs):
            answer = solve_problem(problem, bug=bug)
            final_vector = (*answer["weights"], answer["bias"])
            code = BUG_CODES.get(bug)
            assert codes_by_vector.setdefault(final_vector, code) == code
        for max_epochs in (5, 25):
            answer = solve_problem(problem | {"max_epochs": max_epochs}, bug=RESTART_BUG)
            assert not grade_answer(problem, select_parts(answer, "weights", "bias")).correct


@pytest.mark.parametrize("kind", KINDS)
def test_steps_distinguish_the_two_bugs_that_keep_the_initial_weights(kind):
    for seed in range(20):
        problem = asdict(generate_exercise(str(seed), kind, 5, 2))
        for bug in ("zero never updates", "labels as signs"):
            result = grade_answer(problem, solve_problem(problem, bug=bug))
            assert result.diagnosis.code == BUG_CODES[bug]


@pytest.mark.parametrize("kind", KINDS)
def test_the_initial_weights_score_zero_and_stopping_early_changes_the_final_weights(kind):
    for seed in range(100):
        problem = asdict(generate_exercise(str(seed), kind, 5, 2))
        assert grade_answer(problem, {"weights": [0, 0], "bias": 0}).score == 0
        history = solve_problem(problem)["history"]
        *earlier_vectors, final_vector = [
            (*epoch["weights"], epoch["bias"]) for epoch in history if epoch["mistakes"]
        ]
        assert final_vector not in earlier_vectors


def test_seeds_give_different_exercises():
    assert len({str(generate_exercise(str(seed), "separable", 5, 2)) for seed in range(200)}) == 200
