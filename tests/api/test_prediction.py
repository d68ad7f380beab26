"""/predict, on a real server so that cached models take the fast path."""

import json
import math

import numpy as np
import pytest

from tests.api.helpers import ACCEPT_CSV, CSV_CONTENT_TYPE, assert_rejected, predict, train
from tests.problems import AND


def test_a_flat_list_is_one_row(node):
    model = train(node, **AND)["id"]
    assert predict(node, model, [1, 1]) == {"model": model, "predictions": [1], "scores": [0]}


def test_explain_adds_angles_and_signed_distances(sqlite_node):
    response = predict(sqlite_node, train(sqlite_node, **AND)["id"], [[1, 1], [0, 0]], explain=True)
    assert response["angles"] == pytest.approx([90, math.degrees(math.acos(-3 / 14**0.5))])
    assert response["distances"] == pytest.approx([0, -3 / 5**0.5])


def test_zero_weights_have_no_angle_or_distance(sqlite_node):
    response = predict(sqlite_node, train(sqlite_node, X=[[1]], y=[1])["id"], [5], explain=True)
    assert (response["angles"], response["distances"]) == ([None], [None])


def test_true_labels_add_accuracy_and_confusion(sqlite_node):
    response = predict(sqlite_node, train(sqlite_node, **AND)["id"], AND["X"], y=[0, 1, 1, 1])
    assert (response["accuracy"], response["confusion"]) == (0.5, [[1, 0], [2, 1]])


def test_three_classes_have_a_score_each(sqlite_node):
    body = {"X": [[0, 0], [4, 0], [0, 4]], "y": ["a", "b", "c"]}
    model = train(sqlite_node, **body)
    response = predict(sqlite_node, model["id"], **body, explain=True)
    scores = np.dot(body["X"], np.transpose(model["weights"])) + model["bias"]
    assert (response["scores"], response["accuracy"]) == (scores.tolist(), 1)
    assert np.shape(response["angles"]) == np.shape(response["distances"]) == (3, 3)


@pytest.mark.parametrize(("tie", "expected"), [("positive", 1), ("negative", 0), ("mistake", 1)])
def test_a_row_exactly_on_the_boundary_follows_the_tie_rule(sqlite_node, tie, expected):
    body = {"weights": [0.1, 0.2], "bias": -0.3, "classes": [0, 1], "tie": tie}
    model = sqlite_node.http.post("/models", json=body).json()["id"]
    response = predict(sqlite_node, model, [[1, 1], [3, 0], [0.2, 1.4], [-0.7, 1.85]])
    assert (response["predictions"], response["scores"]) == ([expected] * 4, [0] * 4)


@pytest.mark.parametrize("padding", ["", " " * 3000], ids=["small", "large"])
@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"X": [1]}, "/X"),
        ({"X": [1, None]}, "/X/1"),
        ({"X": [1, [1]]}, "/X/1"),
        ({"X": [[1]]}, "/X/0"),
        ({"X": [[1, 1], [1, "tall"]]}, "/X/1/1"),
        ({"X": [{"a": 1, "b": 1}]}, "/X/0"),
        ({"X": [[1, 1], [1e308, 1e308]]}, "/X/1"),
        ({"y": [0, 1]}, "/y"),
        ({"y": [2]}, "/y/0"),
        ({"y": [True]}, "/y/0"),
        ({"model": 1}, "/model"),
    ],
)
def test_an_invalid_row_is_reported_by_pointer(sqlite_node, fields, pointer, padding):
    body = {"model": train(sqlite_node, **AND)["id"], "X": [1, 1]} | fields
    assert_rejected(
        sqlite_node.http.post("/predict", content=json.dumps(body) + padding), pointer=pointer
    )


def test_long_labels_count_toward_the_response_size_limit(sqlite_node):
    model = train(sqlite_node, X=[[0], [1]], y=["a" * 1000, "b" * 1000])["id"]
    response = sqlite_node.http.post("/predict", json={"model": model, "X": [[1]] * 250_000})
    assert "PERCEPTRON_MAX_REPLY_CELLS" in assert_rejected(response, pointer="/X")


@pytest.mark.parametrize("decimal_places", [2, 17])
def test_a_row_scores_the_same_alone_in_a_batch_and_in_a_file(sqlite_node, decimal_places):
    X = np.random.default_rng(0).normal(size=(60, 9)).round(decimal_places).tolist()
    model = train(sqlite_node, X=X, y=[sum(row) > 0 for row in X])["id"]
    batch = predict(sqlite_node, model, X)["scores"]
    assert [predict(sqlite_node, model, row)["scores"][0] for row in X] == batch
    text = "\n".join(",".join(map(repr, row)) for row in X)
    response = sqlite_node.http.post(
        f"/predict?model={model}", content=text, headers=CSV_CONTENT_TYPE | ACCEPT_CSV
    )
    assert [float(line.split(",")[1]) for line in response.text.splitlines()[1:]] == batch
    assert response.headers["X-Model-Id"] == model
