"""/train: options, jobs and idempotent retries."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings

from service.api.schemas.responses import ModelResponse
from service.learning.config import TrainingOptions
from tests import reference
from tests.api.helpers import (
    CSV_CONTENT_TYPE,
    ENDLESS,
    SLOW,
    assert_rejected,
    fetch_all_items,
    generate_name,
    get_newest_id,
    predict,
    train,
    validate_response,
)
from tests.problems import AND, XOR, generate_bodies

THREE_CLASSES = {"X": [[0, 0], [4, 0], [0, 4]], "y": ["a", "b", "c"]}


def get_vectors(document):
    return np.c_[np.atleast_2d(document["weights"]), np.atleast_1d(document["bias"])].tolist()


def to_floats(exact):
    return [[float(value) for value in vector] for vector in exact]


@settings(max_examples=80)
@given(generate_bodies(max_epochs=8))
def test_any_combination_of_options_matches_the_reference(app, body):
    run = reference.train(**body)
    model = train(app, **body, include=["history", "steps"])
    assert get_vectors(model) == to_floats(run.final_weights)
    assert model["status"] == ("converged" if run.converged else "oscillating")
    assert model["training_errors"] == run.count_errors(run.final_weights)
    assert {name: model["options"][name] for name in body if name not in "Xy"} == {
        name: value for name, value in body.items() if name not in "Xy"
    }
    history, steps = model["history"]["items"], model["steps"]["items"]
    assert [(e["mistakes"], get_vectors(e)) for e in history] == list(
        zip(run.mistakes, map(to_floats, run.epoch_end_weights), strict=True)
    )
    assert [(s["epoch"], s["row"], s["updated"], get_vectors(s)) for s in steps] == [
        (s.epoch, s.row, s.updated, to_floats(s.after)) for s in run.steps
    ]
    assert fetch_all_items(app, f"/models/{model['id']}/steps?limit=17") == steps
    tie = body.get("tie", "positive")
    assert predict(app, model["id"], body["X"])["predictions"] == [
        body["classes"][reference.predict(run.final_weights, x, tie)] for x in run.rows
    ]


def test_the_response_is_the_stored_model_with_every_option(node):
    response = node.http.post("/train", json=AND)
    model = validate_response(response, ModelResponse, 201)
    assert response.headers["Location"] == f"/models/{model['id']}"
    assert node.http.get(response.headers["Location"]).json() == model
    assert set(model["options"]) == {*TrainingOptions.model_fields, "initial_model"}


@pytest.mark.parametrize(
    ("y", "classes"),
    [
        ([9, 7], "[7, 9]"),
        ([1.0, 2.5], "[1.0, 2.5]"),
        ([2**63 - 1, 2**63 - 2], f"[{2**63 - 2}, {2**63 - 1}]"),
        (["7", "10"], "['10', '7']"),
        (["\0", "é'\"🙂"], repr(["\0", "é'\"🙂"])),
        ([True, False], "[False, True]"),
        ([0, 0], "[0, 1]"),
        ([1, 1], "[-1, 1]"),
        ([-1, -1], "[-1, 1]"),
        ([True, True], "[False, True]"),
    ],
)
def test_labels_round_trip_unchanged(node, y, classes):
    model = train(node, X=[[0], [1]], y=y)
    assert repr(node.http.get(f"/models/{model['id']}").json()["classes"]) == classes
    assert repr(predict(node, model["id"], [[0], [1]])["predictions"]) == repr(y)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        (AND | {"standardize": True, "initial_weights": [1, 1]}, "standardize"),
        (AND | {"standardize": True, "initial_bias": 1}, "standardize"),
        (AND | {"standardize": True, "fit_bias": False}, "standardize"),
        (AND | {"standardize": True, "arithmetic": "exact"}, "standardize"),
        (AND | {"initial_weights": [1, 1], "initial_model": "parent"}, "initial_weights"),
        (AND | {"initial_bias": 1, "initial_model": "parent"}, "initial_bias"),
        (AND | {"seed": 1}, "seed"),
        (AND | {"y": ["a", "a", "a", "b"], "update": "error"}, "update"),
        (THREE_CLASSES | {"y": [1, 2, 3], "update": "error"}, "update"),
        (THREE_CLASSES | {"multiclass": "argmax", "tie": "mistake"}, "tie"),
    ],
)
def test_incompatible_options_are_rejected_by_name(app, body, field):
    train(app, **AND, name="parent")
    detail = assert_rejected(app.http.post("/train", json=body), pointer=f"/{field}")
    assert f"`{field}` does not combine with" in detail


def test_standardized_weights_are_for_raw_rows(app):
    body = {"X": [[1000, 0.01], [1001, 0.03], [1002, 0.01], [1003, 0.02]], "y": [0, 0, 1, 1]}
    model = train(app, **body, standardize=True)
    assert (np.dot(body["X"], model["weights"]) + model["bias"] >= 0).tolist() == body["y"]


@pytest.mark.parametrize(
    "body",
    [
        AND | {"learning_rate": 0.1, "tie": "mistake"},
        XOR | {"degree": 2, "update": "error", "feature_names": ["a", "b"]},
        THREE_CLASSES | {"multiclass": "argmax"},
    ],
)
def test_training_from_an_initial_model_continues_its_run(app, body):
    first = train(app, **body, max_epochs=1)
    continued = train(app, X=body["X"], y=body["y"], initial_model=first["id"])
    single_run = train(app, **body)
    assert get_vectors(continued) == get_vectors(single_run)
    assert first["updates"] + continued["updates"] == single_run["updates"]
    assert continued["options"]["initial_model"] == first["id"]


def test_new_rows_are_matched_to_the_initial_model_by_name(app):
    first = train(app, **AND, feature_names=["a", "b"])["id"]
    as_objects = train(app, X=[{"b": 0, "a": 3}], y=[0], initial_model=first)
    as_file = app.http.post(
        f"/train?initial_model={first}", content="b,a,label\n0,3,0\n", headers=CSV_CONTENT_TYPE
    )
    assert get_vectors(as_objects) == get_vectors(as_file.json()) == [[-1, 1, -4]]


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [({"classes": [1, 0]}, "/classes"), ({"degree": 2}, "/degree"), ({"X": [[1]] * 4}, "/X/0")],
)
def test_an_initial_model_fixes_the_shape_of_the_problem(app, fields, pointer):
    body = AND | fields | {"initial_model": train(app, **AND)["id"]}
    assert_rejected(app.http.post("/train", json=body), pointer=pointer)


def test_an_unsaved_run_stores_nothing(node):
    previous_id = get_newest_id(node)
    model = train(node, **AND, save=False)
    assert (model["id"], model["weights"]) == (None, [2, 1])
    assert_rejected(
        node.http.post("/train", json=AND | {"save": False, "name": "a"}), pointer="/name"
    )
    assert get_newest_id(node) == previous_id


@pytest.mark.parametrize("as_file", [False, True])
def test_an_unsaved_run_is_paginated_by_repeating_the_request(app, as_file):
    url, arguments = "/train?limit=4", {"json": AND | {"save": False, "include": ["steps"]}}
    if as_file:
        url += "&save=false&include=steps&label=0"
        arguments = {"content": "0,0,0\n0,0,1\n0,1,0\n1,1,1\n", "headers": CSV_CONTENT_TYPE}
    steps = []
    while url:
        page = validate_response(app.http.post(url, **arguments), ModelResponse)["steps"]
        steps, url = steps + page["items"], page["next"]
    assert steps == train(app, **AND, include=["steps"])["steps"]["items"]


def test_a_long_run_is_a_job_that_can_be_waited_for(node):
    response = node.http.post("/train?wait=0", json=SLOW)
    assert validate_response(response, ModelResponse, 202)["status"] is None
    model = validate_response(
        node.http.get(response.headers["Location"], params={"wait": 60}), ModelResponse
    )
    unsaved = train(node, **SLOW, save=False, include=["history"])
    assert (model["state"], get_vectors(model)) == ("finished", get_vectors(unsaved))
    assert (
        train(node, **SLOW, include=["history"])["history"]["items"]
        == (unsaved["history"]["items"])
    )


def test_a_running_job_reports_progress_serves_nothing_and_can_be_cancelled(node):
    job = validate_response(node.http.post("/train?wait=0", json=ENDLESS), ModelResponse, 202)
    url = f"/models/{job['id']}"
    try:
        assert job["progress"]["max_epochs"] == 1_000_000
        assert_rejected(node.http.post("/predict", json={"model": job["id"], "X": [0, 0]}), 409)
        assert_rejected(node.http.post("/train", json=AND | {"initial_model": job["id"]}), 409)
        for resource in ("history", "steps", "separability"):
            assert_rejected(node.http.get(f"{url}/{resource}"), 409)
    finally:
        cancelled = validate_response(node.http.post(f"{url}/cancel"), ModelResponse)
    assert (cancelled["state"], cancelled["status"]) == ("cancelled", None)
    assert node.http.get(url, params={"wait": 60}).json()["state"] == "cancelled"
    assert_rejected(node.http.post(f"/models/{train(node, **AND)['id']}/cancel"), 409)


IMPORTED_MODEL = {"weights": [2, 1], "bias": -3, "classes": [0, 1]}


@pytest.mark.parametrize(
    ("url", "body", "overrides"),
    [
        ("/train", AND, {"y": XOR["y"]}),
        ("/train", AND, {"y": ["a", "a", "a", "b"]}),
        ("/train", AND, {"max_epochs": 7}),
        ("/models", IMPORTED_MODEL, {"bias": -2}),
    ],
)
def test_retries_with_one_idempotency_key_create_one_model(node, url, body, overrides):
    name = generate_name()

    def post_body(overrides):
        payload = body | overrides | {"name": name}
        return node.http.post(url, json=payload, headers={"Idempotency-Key": name})

    with ThreadPoolExecutor(6) as executor:
        ids = {
            validate_response(response, ModelResponse, 201)["id"]
            for response in executor.map(post_body, [{}] * 6)
        }
    assert_rejected(post_body(overrides), 409)
    assert [model["id"] for model in fetch_all_items(node, f"/models?name={name}")] == list(ids)


def test_a_retry_that_continues_from_its_own_name_does_not_train_twice(app):
    name = train(app, **AND, name=generate_name())["name"]
    body = {"X": [[5, 5]], "y": [0], "name": name, "initial_model": name, "include": ["steps"]}
    first, retry = (
        app.http.post("/train", json=body, headers={"Idempotency-Key": name}) for _ in "12"
    )
    assert validate_response(retry, ModelResponse, 201) == first.json()
