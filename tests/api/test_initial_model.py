"""Continuing from a stored model or its copy, and a name's successive versions."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.api.schemas.responses import ModelResponse
from service.operations.train import DIGEST_FIELDS
from service.operations.training_input import TrainParams
from tests import reference
from tests.api.helpers import (
    CSV_CONTENT_TYPE,
    ENDLESS,
    assert_rejected,
    fetch_all_items,
    generate_name,
    predict,
    train,
    validate_response,
)
from tests.problems import AND, generate_bodies

OFFSET = {"X": [[1000], [1010], [1020], [1030]], "y": [0, 0, 1, 1], "standardize": True}
AVERAGED = {"X": [[0, -1], [1, -2], [1, -2]], "y": [0, 1, 1], "keep": "average"}


def copy_model(node, model, **changes):
    return validate_response(node.http.post("/models", json=model | changes), ModelResponse, 201)


def post_csv(node, text, headers=None, **params):
    headers = CSV_CONTENT_TYPE | (headers or {})
    return node.http.post("/train", content=text, params=params, headers=headers)


@pytest.mark.parametrize("source", ["original", "copy", "copy of a copy"])
def test_a_standardized_model_continues_in_its_own_z_scores(app, source):
    parent = train(app, **OFFSET)
    for _ in range(source.count("copy")):
        parent = copy_model(app, parent)
    model = train(app, X=[[1014]], y=[1], initial_model=parent["id"])

    def to_z_scores(X):
        return ((np.array(X) - 1015) / 125**0.5).tolist()

    *weights, bias = reference.train(to_z_scores(OFFSET["X"]), OFFSET["y"], float).final_weights[0]
    initial = {"initial_weights": weights, "initial_bias": bias, "classes": [0, 1]}
    [expected] = reference.train(to_z_scores([[1014]]), [1], float, **initial).final_weights
    result = predict(app, model["id"], [[1000], [1014]])
    assert result["predictions"] == [0, 1]
    expected_scores = [reference.compute_score(expected, z) for z in to_z_scores([[1000], [1014]])]
    assert result["scores"] == pytest.approx(expected_scores)
    assert model["updates"] > 0
    assert (model["options"]["standardize"], model["encoder"]) == (True, parent["encoder"])


def test_a_continued_standardized_run_replays_and_resumes_as_a_job(node):
    parent = train(node, **OFFSET, degree=2)
    rows = {"X": [[1000 + row % 31] for row in range(500)], "y": [0, 1] * 250, "order": "shuffle"}
    body = rows | {"initial_model": parent["id"], "max_epochs": 20_000}
    model, unsaved = train(node, **body), train(node, **body, save=False)
    [last] = fetch_all_items(node, f"/models/{model['id']}/history?after=19999")
    for result in (last, unsaved):
        assert (result["weights"], result["bias"]) == (model["weights"], model["bias"])


@pytest.mark.parametrize(
    ("standardize", "change", "pointer"),
    [
        (True, {"standardize": False}, "/standardize"),
        (False, {"standardize": True}, "/standardize"),
        (True, {"fit_bias": False}, "/initial_model"),
        (True, {"X": [[1e150]]}, "/X/0/0"),
    ],
)
def test_a_request_that_conflicts_with_the_scaler_is_rejected(app, standardize, change, pointer):
    parent = train(app, **OFFSET | {"standardize": standardize})
    body = {"X": [[1014]], "y": [1], "initial_model": parent["id"]} | change
    assert_rejected(app.http.post("/train", json=body), pointer=pointer)


def test_a_tiny_inherited_scale_cannot_overflow_a_score(app):
    parent = train(app, X=[[0], [1e-150]], y=[0, 1], standardize=True)
    body = {"X": [[1e20]], "y": [0], "initial_model": parent["id"]}
    assert "overflow" in assert_rejected(app.http.post("/train", json=body), pointer="/X/0/0")


def test_concurrent_continuations_of_a_name_lose_no_update(node):
    name, count = generate_name(), 8
    train(node, X=[[0] * count], y=[1], name=name, classes=[0, 1], fit_bias=False)

    def continue_with_feature(index):
        row = [int(column == index) for column in range(count)]
        body = {"X": [row], "y": [0], "name": name, "initial_model": name}
        return node.http.post("/train", json=body).status_code

    remaining = list(range(count))
    while remaining:  # Each 409 is retried, until every update has been applied.
        with ThreadPoolExecutor(count) as executor:
            statuses = dict(
                zip(remaining, executor.map(continue_with_feature, remaining), strict=True)
            )
        assert {201} <= set(statuses.values()) <= {201, 409}
        remaining = [index for index in remaining if statuses[index] == 409]
        newest = node.http.get(f"/models/{name}").json()
        assert newest["weights"] == [0 if index in remaining else -1 for index in range(count)]
    assert newest["version"] == count + 1


def test_a_name_is_not_continued_past_a_version_that_is_still_training(node):
    name = generate_name()
    train(node, **AND, name=name)
    node.train(wait=0, **ENDLESS, name=name, initial_model=name)
    body = AND | {"name": name, "initial_model": name}
    assert f"{name}:2 is" in assert_rejected(node.http.post("/train", json=body), 409)
    node.http.post(f"/models/{name}:2/cancel").raise_for_status()
    assert train(node, **body)["version"] == 3
    assert train(node, **body | {"initial_model": f"{name}:1"})["version"] == 4


def test_a_repeated_continuation_is_not_a_conflict(app):
    name = generate_name()
    train(app, **AND, name=name)
    body = AND | {"name": name, "initial_model": name}
    versions = [app.train({"Idempotency-Key": name}, **body)["version"] for _ in range(2)]
    assert versions == [2, 2]


def test_the_request_digest_covers_every_field():
    assert set(DIGEST_FIELDS) == set(TrainParams.model_fields)


@pytest.mark.parametrize("header", ["b,a,label", "B,A,label"])
def test_a_name_keeps_its_column_order_across_files(app, header):
    name = generate_name()
    first = post_csv(app, "a,b,label\n5,0,x\n0,1,y\n", name=name).json()
    text, key = f"{header}\n0,5,x\n1,0,y\n", {"Idempotency-Key": name}
    second, repeat = (post_csv(app, text, key, name=name).json() for _ in range(2))
    assert [column.lower() for column in second["feature_names"]] == ["a", "b"]
    assert (second["weights"], repeat["id"]) == (first["weights"], second["id"])
    assert predict(app, name, [[5, 0], [0, 1]])["predictions"] == ["x", "y"]


def test_a_repeated_file_matches_its_key_after_the_names_order_changes(app):
    name, text = generate_name(), "b,a,label\n0,5,x\n1,0,y\n"
    post_csv(app, "a,b,label\n5,0,x\n0,1,y\n", name=name)
    first = post_csv(app, text, {"Idempotency-Key": name}, name=name).json()
    post_csv(app, text, name=name, features="b,a").raise_for_status()
    assert post_csv(app, text, {"Idempotency-Key": name}, name=name).json()["id"] == first["id"]


def test_a_version_without_column_names_does_not_reset_the_order(node):
    name = generate_name()
    post_csv(node, "a,b,label\n5,0,x\n0,1,y\n", name=name)
    train(node, X=[[5, 0], [0, 1]], y=["x", "y"], name=name)
    model = post_csv(node, "b,a,label\n0,5,x\n1,0,y\n", name=name).json()
    assert model["feature_names"] == ["a", "b"]


def test_an_initial_model_does_not_silently_reorder_another_name(app):
    name, text = generate_name(), "a,b,label\n5,0,x\n0,1,y\n"
    post_csv(app, text, name=name)
    fields = {
        "name": name,
        "initial_model": post_csv(app, "b,a,label\n0,5,x\n1,0,y\n").json()["id"],
    }
    assert "`feature_names`" in assert_rejected(post_csv(app, text, **fields), 409)
    model = post_csv(app, text, **fields, feature_names="b,a").json()
    assert (model["version"], model["feature_names"], model["updates"]) == (2, ["b", "a"], 0)


def test_concurrent_first_versions_of_a_name_agree_on_their_order(node):
    texts = ["a,b,label\n5,0,x\n0,1,y\n", "b,a,label\n0,5,x\n1,0,y\n"] * 2
    for name in (generate_name() for _ in range(3)):
        with ThreadPoolExecutor(len(texts)) as executor:
            responses = list(executor.map(partial(post_csv, node, name=name), texts))
        assert {response.status_code for response in responses} <= {201, 409}
        models = fetch_all_items(node, f"/models?name={name}")
        assert len({tuple(model["feature_names"]) for model in models}) == 1


def test_only_an_explicit_order_changes_the_column_order_of_a_name(app):
    name, swapped = generate_name(), "b,a,label\n0,5,x\n1,0,y\n"
    post_csv(app, "a,b,label\n5,0,x\n0,1,y\n", name=name)
    assert_rejected(post_csv(app, swapped, name=name, initial_weights="1,2"), pointer="/features")
    assert post_csv(app, swapped, name=name, features="b,a").json()["feature_names"] == ["b", "a"]


def test_a_copy_of_an_averaged_model_keeps_a_tie_exact(app):
    model = train(app, **AVERAGED)
    results = [predict(app, m["id"], [1, 1]) for m in (model, copy_model(app, model))]
    assert [(r["predictions"], r["scores"]) for r in results] == [([1], [0])] * 2


@given(generate_bodies(max_epochs=12), st.sampled_from(["auto", "float64"]))
@settings(max_examples=60)
def test_a_copy_predicts_identically(app, body, arithmetic):
    model = train(app, **body, arithmetic=arithmetic)
    copy = copy_model(app, copy_model(app, model))
    X = (
        np.random.default_rng(0).integers(-4, 5, (300, len(body["X"][0])))
        / [[1], [10]][len(body) % 2]
    )
    original, copied = (predict(app, m["id"], X.tolist()) for m in (model, copy))
    assert copied == original | {"model": copy["id"]}


@pytest.mark.parametrize("changes", [{"weights": [1, 2], "bias": 4}, {"weights": [7], "bias": 0}])
def test_edited_weights_override_the_fractions_in_a_models_json(app, changes):
    copy = copy_model(app, train(app, **AVERAGED), **changes)
    assert "exact_weights" not in copy
    assert predict(app, copy["id"], [1] * len(changes["weights"]))["scores"] == [7]


@pytest.mark.parametrize(
    ("encoder", "pointer"),
    [
        ({"means": [0, 0], "scales": [1]}, "/encoder"),
        ({"means": [0], "scales": [0]}, "/encoder/scales/0"),
    ],
)
def test_an_invalid_encoder_is_rejected(app, encoder, pointer):
    body = train(app, **OFFSET) | {"encoder": encoder}
    assert_rejected(app.http.post("/models", json=body), pointer=pointer)
