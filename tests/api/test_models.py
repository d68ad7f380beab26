"""Stored models: lists, names, versions and aliases."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from service.api.schemas.responses import Alias, Aliases, ModelResponse, Models
from tests.api.helpers import (
    ENDLESS,
    SLOW,
    assert_rejected,
    connect_to_each_worker,
    fetch_all_items,
    generate_name,
    predict,
    train,
    validate_response,
)
from tests.forked_node import ForkedNode
from tests.problems import AND, XOR


@pytest.fixture
def name():
    return generate_name()


def test_models_are_listed_newest_first_in_pages_and_filtered(node, name):
    ids = [train(node, **body, name=name)["id"] for body in (AND, XOR, AND)]

    def list_ids(filters):
        return [
            model["id"] for model in fetch_all_items(node, f"/models?name={name}&limit=1{filters}")
        ]

    assert validate_response(node.http.get("/models"), Models)["items"][0]["id"] == ids[2]
    assert list_ids("") == list_ids("&state=finished") == ids[::-1]
    assert list_ids("&status=converged") == [ids[2], ids[0]]
    assert list_ids("&state=queued") == []


@pytest.mark.parametrize(
    "body",
    [
        AND | {"learning_rate": 0.1, "tie": "negative"},
        AND | {"learning_rate": 0.1, "arithmetic": "float64"},
        AND | {"standardize": True},
        XOR | {"degree": 3, "feature_names": ["a", "b"]},
        AND | {"y": ["a", "b", "c", "c"], "include": ["history", "steps", "updates_per_row"]},
    ],
)
def test_a_models_json_posted_back_predicts_the_same_but_has_no_run(app, body):
    original = train(app, **body)
    copy = validate_response(app.http.post("/models", json=original), ModelResponse, 201)
    assert (copy["state"], copy["status"], copy["epochs"]) == ("finished", None, None)
    rows = [*AND["X"], [0.3, -1.7]]
    expected = predict(app, original["id"], rows) | {"model": copy["id"]}
    assert predict(app, copy["id"], rows) == expected
    for resource in ("history", "steps", "separability"):
        assert_rejected(app.http.get(f"/models/{copy['id']}/{resource}"), 409)


@pytest.mark.parametrize(
    ("overrides", "pointer"),
    [
        ({"weights": []}, "/weights"),
        ({"weights": [1, None]}, "/weights/1"),
        ({"classes": [0, 1, 2]}, "/weights"),
        ({"bias": [1, 2]}, "/bias"),
        ({"classes": [0, 0]}, "/classes"),
        ({"feature_names": ["a"]}, "/feature_names"),
        ({"options": {"tie": "never"}}, "/options/tie"),
        ({"wieghts": [1]}, "/wieghts"),
    ],
)
def test_imported_weights_must_match_the_other_fields(app, overrides, pointer):
    body = {"weights": [2, 1], "bias": -3, "classes": [0, 1]} | overrides
    assert_rejected(app.http.post("/models", json=body), pointer=pointer)


def test_deleting_a_model_also_deletes_its_run(node):
    url = f"/models/{train(node, **AND)['id']}"
    response = node.http.delete(url)
    assert (response.status_code, response.content) == (204, b"")
    for response in (node.http.get(url), node.http.get(f"{url}/history"), node.http.delete(url)):
        assert_rejected(response, 404)


def test_concurrent_runs_get_distinct_versions_and_none_is_reused(node, name):
    with ThreadPoolExecutor(12) as executor:
        versions = executor.map(lambda _: train(node, **AND, name=name)["version"], range(12))
    assert sorted(versions) == list(range(1, 13))
    assert_rejected(node.http.delete(f"/models/{name}"), 409)
    assert node.http.delete(f"/models/{name}:12").status_code == 204
    assert node.http.get(f"/models/{name}").json()["version"] == 11
    assert train(node, **AND, name=name)["version"] == 13


def test_a_name_resolves_to_its_newest_finished_version(node, name):
    finished = train(node, **AND, name=name)["id"]
    node.http.post("/train?wait=0", json=ENDLESS | {"name": name})
    try:
        assert predict(node, name, [1, 1])["model"] == finished
        assert_rejected(node.http.put(f"/models/{name}:2/aliases/live"), 409)
    finally:
        assert node.http.delete(f"/models/{name}:2").status_code == 204


def test_an_alias_pins_a_version_and_prevents_its_deletion(node, name):
    first, _ = (train(node, **AND, name=name)["id"] for _ in "12")
    alias = validate_response(node.http.put(f"/models/{name}:1/aliases/live"), Alias)
    assert alias == {"name": name, "alias": "live", "version": 1, "model": first}
    assert node.http.get(f"/models/{name}@live").json()["id"] == first
    for ref in (first, f"{name}:1", f"{name}@live"):
        assert f"{name}@live" in assert_rejected(node.http.delete(f"/models/{ref}"), 409)
    assert node.http.delete(f"/models/{name}/aliases/live").status_code == 204
    assert_rejected(node.http.delete(f"/models/{name}/aliases/live"), 404)
    assert_rejected(node.http.put(f"/models/{name}/aliases/a:b"), pointer="/alias")
    assert_rejected(node.http.put(f"/models/{train(node, **AND)['id']}/aliases/live"), 409)
    assert node.http.delete(f"/models/{first}").status_code == 204


def test_a_version_in_the_body_of_a_write_is_rejected_not_ignored(node, name):
    train(node, **AND, name=name)
    for method, path in [("PUT", f"/models/{name}/aliases/live"), ("DELETE", f"/models/{name}")]:
        assert "name:1" in assert_rejected(node.http.request(method, path, json={"version": 7}))
    assert f"GET /models/{name}/aliases" in assert_rejected(
        node.http.get(f"/models/{name}@live"), 404
    )
    assert node.http.put(f"/models/{name}/aliases/live", json={}).status_code == 200


def test_the_order_of_keys_does_not_swap_a_names_features(node, name):
    def train_feature_names(*keys):
        X = [{key: int(key == active_key) for key in keys} for active_key in "ab"]
        return train(node, X=X, y=[1, 0], name=name)["feature_names"]

    assert train_feature_names("b", "a") == train_feature_names("a", "b") == ["b", "a"]
    for version in "12":
        body = {"model": f"{name}:{version}", "X": [0, 1]}
        assert node.http.post("/predict", json=body).json()["predictions"] == [1]
    assert train_feature_names("a", "b", "c") == ["a", "b", "c"]


def test_a_retry_of_a_names_first_version_with_object_rows_is_idempotent(node, name):
    body = {"X": [{"a": 1}, {"a": -1}], "y": [1, 0], "name": name}
    responses = [
        node.http.post("/train", json=body, headers={"Idempotency-Key": name}) for _ in "12"
    ]
    assert [
        validate_response(response, ModelResponse, 201)["version"] for response in responses
    ] == [1, 1]


def test_aliases_are_listed_in_pages(node, name):
    train(node, **AND, name=name)
    for alias in ("b", "C", "a"):
        node.http.put(f"/models/{name}/aliases/{alias}")
    all_items = validate_response(node.http.get(f"/models/{name}/aliases"), Aliases)["items"]
    assert [item["alias"] for item in all_items] == ["C", "a", "b"]
    assert fetch_all_items(node, f"/models/{name}/aliases?limit=2") == all_items


def test_no_worker_returns_a_stale_response(node, name):
    with ExitStack() as stack:
        clients = connect_to_each_worker(node, stack)

        def get_serving_ids(ref):
            body = {"model": ref, "X": [1]}
            return {c.post("/predict", json=body).json().get("model") for c in clients * 2}

        ids = []
        for body in ({"X": [[1]], "y": [0]}, {"X": [[1]], "y": [1]}, SLOW, {"X": [[2]], "y": [0]}):
            ids.append(train(node, **body, name=name)["id"])
            assert get_serving_ids(name) == {ids[-1]}
            node.http.put(f"/models/{ids[-1]}/aliases/live")
            assert get_serving_ids(f"{name}@live") == get_serving_ids(ids[-1]) == {ids[-1]}
        node.http.delete(f"/models/{name}/aliases/live")
        assert get_serving_ids(f"{name}@live") == {None}
        assert (
            get_serving_ids(name)
            == get_serving_ids(f"{name}:4")
            == get_serving_ids(ids[3])
            == {ids[3]}
        )
        node.http.delete(f"/models/{name}:4")
        assert get_serving_ids(f"{name}:4") == get_serving_ids(ids[3]) == {None}
        assert get_serving_ids(name) == {ids[2]}


def test_a_name_resolves_to_the_same_model_after_a_restart(sqlite_url, tmp_path):
    with ForkedNode(sqlite_url, tmp_path, train_workers=0) as node:
        newest = [train(node, **body, name="gate") for body in (AND, XOR)][-1]
        node.stop()
        node.start()
        assert node.http.get("/models/gate").json() == newest
        assert predict(node, "gate", [1, 1])["model"] == newest["id"]
