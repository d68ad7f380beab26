import json
import math

import pytest

from service.api.routes.grading import Assignment, Grade, Grades
from tests.forked_node import ForkedNode
from tests.grading.helpers import ALL_PARTS
from tests.grading.student_programs import BUG_CODES, solve_problem
from tests.grading.sweep import run_sweep
from tests.problems import AND, XOR

CORRECT_ANSWER = {"weights": [2, 1], "bias": -3}


def post_grade(node, params=None, headers=None, **body):
    """Serialize `body` with Python's `json`, which writes bare NaN and Infinity."""
    return node.http.post("/grade", params=params, headers=headers, content=json.dumps(body))


def fetch_grade(node, params=None, **body):
    response = post_grade(node, params, **body)
    assert response.status_code == 200, response.text
    (Grades if "answers" in body else Grade).model_validate_json(response.content)
    return response.json()


def test_a_correct_answer_passes_every_check(sqlite_node):
    passed_check = {"passed": True, "points": 1, "max_points": 1}
    assert fetch_grade(sqlite_node, problem=AND, answer=CORRECT_ANSWER) == {
        "correct": True,
        "score": 1,
        "points": 2,
        "max_points": 2,
        "checks": [
            {"name": "weights", "message": "Your weights are correct.", **passed_check},
            {"name": "bias", "message": "Your bias is correct.", **passed_check},
        ],
        "first_wrong_step": None,
        "diagnosis": None,
    }


def test_correct_answers_pass_and_bugs_are_diagnosed(sqlite_node):
    def grade_batch(problem, answers):
        results = fetch_grade(sqlite_node, problem=problem, answers=answers)["results"]
        return [
            (result["correct"], (result["diagnosis"] or {}).get("codes", [])) for result in results
        ]

    failed_counts, diagnosed_counts = run_sweep(range(30), grade_batch)
    assert diagnosed_counts == failed_counts
    assert set(diagnosed_counts) == set(BUG_CODES)


@pytest.mark.parametrize("copy_count", [1, 200])  # Large bodies use a different parser.
@pytest.mark.parametrize(
    "malformed_answer",
    [
        {"weights": [math.nan, math.inf], "bias": -math.inf},
        {"weights": [10**400, 1], "bias": 2**64},
        {"weights": {"a": [[[]]]}, "bias": "x", "steps": 7},
        "text",
        None,
    ],
)
def test_a_malformed_answer_does_not_affect_the_rest_of_its_batch(
    sqlite_node, malformed_answer, copy_count
):
    results = fetch_grade(
        sqlite_node, problem=AND, answers=[malformed_answer, CORRECT_ANSWER] * copy_count
    )["results"]
    assert [result["score"] for result in results] == [0, 1] * copy_count


def test_a_null_answer_is_graded_as_empty(sqlite_node):
    assert fetch_grade(sqlite_node, problem=AND, answer=None)["score"] == 0


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"problem": {**AND, "X": [[0, 0], [0, "a"], [1, 0], [1, 1]]}}, "/problem/X/1/1"),
        ({"problem": {**AND, "X": [[0, 0], [0, math.nan], [1, 0], [1, 1]]}}, "/problem/X/1/1"),
        ({"problem": {"X": [[0] * 10_001], "y": [1]}}, "/problem/X"),
        ({"problem": {**AND, "y": [0, 1]}}, "/problem/y"),
        ({"problem": {**AND, "y": [0, 1, 2, 2], "learning_rate": 0.1}}, "/problem"),
        ({"problem": {**AND, "lr": 0.1}}, "/problem/lr"),
        ({"problem": {**AND, "standardize": True}}, "/problem/standardize"),
        ({"problem": "and"}, "/problem"),
        ({"problem": None}, "/problem"),
        ({"model": "and"}, "/problem"),
        ({"answers": [CORRECT_ANSWER]}, "/answers"),
        ({"require": []}, "/require"),
        ({"require": ["weight"]}, "/require/0"),
        ({"points": {"weight": 1}}, "/points/weight"),
        ({"points": {"bias": -1}}, "/points/bias"),
        ({"points": {"weights": 0, "bias": 0}}, "/points"),
        ({"tolerance": -1}, "/tolerance"),
    ],
)
def test_an_invalid_request_is_rejected_with_a_pointer_to_its_field(sqlite_node, body, pointer):
    response = post_grade(sqlite_node, **{"problem": AND, "answer": CORRECT_ANSWER} | body)
    assert (response.status_code, response.json()["errors"][0]["pointer"]) == (422, pointer)


def test_a_request_with_no_answer_is_rejected(sqlite_node):
    assert post_grade(sqlite_node, problem=AND).json()["errors"][0]["pointer"] == "/answer"


def test_grading_against_a_stored_model_uses_its_problem(node):
    problem = {**AND, "learning_rate": 0.1, "max_epochs": 20}
    model = node.train(**problem)["id"]
    answers = [
        solve_problem(problem, "fractions"),
        solve_problem(problem),
        solve_problem(problem, bug="stale"),
    ]
    results = fetch_grade(node, model=model, answers=answers, require=ALL_PARTS)
    assert results == fetch_grade(node, problem=problem, answers=answers, require=ALL_PARTS)
    assert [result["correct"] for result in results["results"]] == [True, True, False]


def test_a_trained_model_with_its_history_and_steps_is_a_correct_answer(sqlite_node):
    options = {"initial_weights": [1, -1], "initial_bias": 0.5, "order": "shuffle", "seed": 3}
    model = sqlite_node.train(**XOR, **options, max_epochs=9, include=["history", "steps"])
    answer = model | {part: model[part]["items"] for part in ("history", "steps")}
    assert fetch_grade(sqlite_node, model=model["id"], answer=answer, require=ALL_PARTS)["correct"]


@pytest.mark.parametrize("multiclass", ["one_vs_rest", "argmax"])
def test_a_trained_multiclass_model_is_a_correct_answer(sqlite_node, multiclass):
    problem = {**AND, "y": ["b", "a", "c", "c"], "multiclass": multiclass}
    model = sqlite_node.train(**problem, include=["history", "steps"])
    answer = model | {part: model[part]["items"] for part in ("history", "steps")}
    assert fetch_grade(sqlite_node, model=model["id"], answer=answer, require=ALL_PARTS)["correct"]


def test_a_model_with_no_gradable_run_is_rejected(sqlite_node):
    imported = sqlite_node.http.post("/models", json=CORRECT_ANSWER | {"classes": [0, 1]}).json()[
        "id"
    ]
    standardized = sqlite_node.train(**AND, standardize=True)["id"]
    responses = [
        post_grade(sqlite_node, model=model_id, answer=CORRECT_ANSWER)
        for model_id in ("no-such-model", imported, standardized)
    ]
    assert [response.status_code for response in responses] == [404, 409, 422]
    assert responses[2].json()["errors"][0]["pointer"] == "/model"


def test_grading_stores_nothing(node):
    models_before = node.http.get("/models").json()
    fetch_grade(
        node, problem={**AND, "name": "graded", "save": True}, answers=[CORRECT_ANSWER] * 1000
    )
    assert node.http.get("/models").json() == models_before


PARTLY_CORRECT_BODY = {
    "problem": AND,
    "answer": {"weights": [2, 1], "bias": "<script>alert(1)</script>", "<img>": 1},
    "points": {"weights": 6, "bias": 2},
}
INVALID_BIAS_MESSAGE = "`bias` must be one finite number."


def test_gradescope_scores_in_points_and_shows_plain_text(sqlite_node):
    assert fetch_grade(sqlite_node, {"format": "gradescope"}, **PARTLY_CORRECT_BODY) == {
        "score": 6,
        "output": "1 of 2 checks passed.",
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": [
            {
                "name": "weights",
                "score": 6,
                "max_score": 6,
                "status": "passed",
                "output": "Your weights are correct.",
            },
            {
                "name": "bias",
                "score": 0,
                "max_score": 2,
                "status": "failed",
                "output": INVALID_BIAS_MESSAGE,
            },
        ],
    }


def test_prairielearn_scores_from_0_to_1_and_gets_no_markup(sqlite_node):
    assert fetch_grade(sqlite_node, {"format": "prairielearn"}, **PARTLY_CORRECT_BODY) == {
        "gradable": True,
        "score": 0.75,
        "message": "1 of 2 checks passed.",
        "tests": [
            {
                "name": "weights",
                "points": 6,
                "max_points": 6,
                "message": "Your weights are correct.",
            },
            {"name": "bias", "points": 0, "max_points": 2, "message": INVALID_BIAS_MESSAGE},
        ],
    }


def test_a_batch_gives_a_results_file_for_each_answer(sqlite_node):
    files = fetch_grade(
        sqlite_node, {"format": "gradescope"}, problem=AND, answers=[CORRECT_ANSWER, {}]
    )["results"]
    assert [file["score"] for file in files] == [2, 0]


@pytest.mark.parametrize(
    ("kind", "status"), [("separable", "converged"), ("inseparable", "oscillating")]
)
def test_an_exercise_can_be_trained_and_graded_unmodified(sqlite_node, kind, status):
    params = {"seed": "é 7", "kind": kind, "rows": 6, "features": 3}
    response = sqlite_node.http.get("/exercises", params=params)
    Assignment.model_validate_json(response.content)
    problem = response.json()["problem"]
    assert [len(row) for row in problem["X"]] == [3] * 6
    model = sqlite_node.train(**problem, save=False)
    assert (model["status"], model["separable"]) == (status, kind == "separable")
    assert fetch_grade(
        sqlite_node, problem=problem, answer=solve_problem(problem), require=ALL_PARTS
    )["correct"]


def test_a_seed_alone_gives_the_same_exercise_in_every_release(sqlite_node):
    X = [[1, -3], [-4, -4], [-1, -4], [-4, -1], [3, -1]]
    problem = {"X": X, "y": [1, -1, 1, -1, 1], "max_epochs": 5}
    assert sqlite_node.http.get("/exercises?seed=1").json() == {"problem": problem}


@pytest.mark.parametrize(
    ("query", "pointer"),
    [("", "/seed"), ("seed=1&rows=3", "/rows"), ("seed=1&features=7", "/features")],
)
def test_invalid_exercise_parameters_are_rejected(sqlite_node, query, pointer):
    response = sqlite_node.http.get(f"/exercises?{query}")
    assert (response.status_code, response.json()["errors"][0]["pointer"]) == (422, pointer)


def test_grading_requires_its_scope_and_accesses_only_its_space(tmp_path):
    with ForkedNode(f"sqlite:///{tmp_path / 'keys.sqlite'}", tmp_path) as node:
        non_grader_key, grader_key = (
            node.create_key("predict", "read", "write"),
            node.create_key("grade", space="course"),
        )
        model = node.train(non_grader_key, **AND)["id"]
        for key, status in ((None, 401), (non_grader_key, 403), (grader_key, 200)):
            assert (
                post_grade(node, headers=key, problem=AND, answer=CORRECT_ANSWER).status_code
                == status
            )
            assert node.http.get("/exercises?seed=1", headers=key).status_code == status
        assert (
            post_grade(node, headers=grader_key, model=model, answer=CORRECT_ANSWER).status_code
            == 404
        )


def test_feedback_reports_that_an_answer_is_not_an_object(sqlite_node):
    result = sqlite_node.http.post("/grade", json={"problem": AND, "answer": [[2, 1], -3]}).json()
    assert result["score"] == 0
    assert "must be an object" in result["checks"][0]["message"]
