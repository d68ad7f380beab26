"""Runs with known results, through HTTP."""

import itertools
import json
import shutil
import subprocess

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_digits, load_iris
from sklearn.linear_model import Perceptron
from sklearn.model_selection import train_test_split

from tests.api.helpers import fetch_all_items, predict, train
from tests.problems import AND, XOR

IRIS = load_iris()


def make_expected(weights, bias, status="converged", **metrics):
    return {"weights": weights, "bias": bias, "status": status} | metrics


WORKED_EXAMPLES = {
    "AND": (AND, make_expected([2, 1], -3, epochs=6, updates=11, mistakes=[2, 3, 3, 2, 1, 0])),
    "rate 0.1": (
        AND | {"learning_rate": 0.1},
        make_expected([0.2, 0.1], -0.3, epochs=6, updates=11),
    ),
    "rate 0.1 in floats": (
        AND | {"learning_rate": 0.1, "arithmetic": "float64"},
        make_expected([0.2, 0.1], -0.20000000000000004, epochs=4),
    ),
    "capped at 5": (AND | {"max_epochs": 5}, make_expected([2, 1], -3, epochs=5)),
    "capped at 4": (AND | {"max_epochs": 4}, {"status": "oscillating", "separable": True}),
    "other tie rule": (AND | {"tie": "mistake"}, make_expected([3, 2], -4, epochs=9)),
    "XOR": (
        XOR | {"max_epochs": 50},
        make_expected([-1, 0], 0, "oscillating", epochs=50, updates=198, separable=False)
        | {"cycle": {"start_epoch": 2, "period": 1}, "training_errors": 2},
    ),
    "one row": ({"X": [[1, 2]], "y": [-1]}, make_expected([-1, -2], -1)),
    "one row, already correct": ({"X": [[1, 2]], "y": [1]}, make_expected([0, 0], 0, updates=0)),
    "one row on the boundary": (
        {"X": [[1, 2]], "y": [1], "tie": "mistake"},
        make_expected([1, 2], 1),
    ),
    "initial weights": (
        {"X": [[2, 1]], "y": [-1], "initial_weights": [0.2, 0.8], "initial_bias": -0.5},
        make_expected([-1.8, -0.2], -1.5),
    ),
}
MIT = {"X": [[-1, -1], [1, 0], [-1, 1.5]], "y": [1, -1, 1], "tie": "mistake", "fit_bias": False}
PUBLISHED = {
    "Li Hang": (
        {"X": [[3, 3], [4, 3], [1, 1]], "y": [1, 1, -1], "tie": "mistake"}
        | {"include": ["updates_per_row"]},
        make_expected([1, 1], -3, updates=7, updates_per_row=[2, 0, 5]),
    ),
    "MITx": (MIT, make_expected([-2, 0.5], 0, updates=2)),
    "MITx, from the second row": (MIT | {"order": [1, 2, 0]}, make_expected([-1, 0], 0, updates=1)),
    "Hagan": (
        {"X": [[1, -1, -1], [1, 1, -1]], "y": [0, 1]}
        | {"initial_weights": [0.5, -1, -0.5], "initial_bias": 0.5},
        make_expected([-0.5, 2, 0.5], -0.5, mistakes=[2, 1, 0]),
    ),
    "Wikipedia's NAND": (
        {"X": [[1, 0, 0], [1, 0, 1], [1, 1, 0], [1, 1, 1]], "y": [1, 1, 1, 0], "max_epochs": 3}
        | {"learning_rate": 0.1, "tie": "negative", "fit_bias": False, "initial_bias": -0.5},
        {"weights": [0.5, 0, 0], "mistakes": [3, 3, 3]},
    ),
    "Raschka": (
        {"X": IRIS.data[:100, [0, 2]].tolist(), "y": [-1] * 50 + [1] * 50}
        | {"learning_rate": 0.1, "update": "error"},
        make_expected([-0.68, 1.82], -0.4, mistakes=[2, 2, 3, 2, 1, 0]),
    ),
    "setosa against the rest": (
        {"X": IRIS.data.tolist(), "y": (IRIS.target == 0).tolist()},
        make_expected([1.1, 3.6, -5.2, -2.2], 1, epochs=4),
    ),
    "virginica against versicolor": (
        {"X": IRIS.data[50:].tolist(), "y": IRIS.target[50:].tolist()},
        make_expected(
            [-94, -123.6, 160.5, 248.4], -177, "oscillating", updates=3203, separable=False
        ),
    ),
}


def select_fields(node, model, expected):
    if "mistakes" in expected:
        history = fetch_all_items(node, f"/models/{model['id']}/history")
        model["mistakes"] = [epoch["mistakes"] for epoch in history]
    return {name: model[name] for name in expected}


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed.")
@pytest.mark.parametrize("case", WORKED_EXAMPLES)
def test_curl_without_headers_reproduces_the_worked_example(node, case):
    body, expected = WORKED_EXAMPLES[case]
    command = ["curl", "-qsf", "--noproxy", "*", "-d", json.dumps(body), f"{node.url}/train"]
    assert select_fields(node, json.loads(subprocess.check_output(command)), expected) == expected


@pytest.mark.parametrize("case", PUBLISHED)
def test_published_runs_are_reproduced(app, case):
    body, expected = PUBLISHED[case]
    assert select_fields(app, train(app, **body), expected) == expected


def test_xor_history_extends_to_a_million_epochs(node):
    model = train(node, **XOR, max_epochs=1_000_000)
    assert (model["epochs"], model["updates"]) == (1_000_000, 3_999_998)
    assert fetch_all_items(node, f"/models/{model['id']}/history?after=999900") == [
        {"epoch": epoch, "mistakes": 4, "weights": [-1, 0], "bias": 0}
        for epoch in range(999_901, 1_000_001)
    ]
    steps = fetch_all_items(node, f"/models/{model['id']}/steps?epoch=1000000")
    assert [step["step"] for step in steps] == list(range(3_999_997, 4_000_001))


def test_xor_converges_with_products_and_predicts_raw_rows(app):
    model = train(app, **XOR, degree=2)
    assert model["status"] == "converged"
    assert predict(app, model["id"], XOR["X"])["predictions"] == XOR["y"]


def test_104_boolean_functions_converge_and_152_are_proved_inseparable(app):
    X, converged = list(itertools.product([0, 1], repeat=3)), 0
    for y in itertools.product([-1, 1], repeat=8):
        model = train(app, X=X, y=y, save=False, include=["separability"])
        evidence, signed = model["separability"], np.c_[X, np.ones(8)] * np.c_[list(y)]
        assert model["separable"] is evidence["separable"] is (model["status"] == "converged")
        if model["separable"]:
            converged += 1
            assert min(signed @ [*evidence["weights"], evidence["bias"]]) > 0
            assert model["updates"] <= evidence["mistake_bound"]
        else:
            assert min(evidence["coefficients"]) > 0
            assert evidence["coefficients"] @ signed[evidence["rows"]] == pytest.approx([0] * 4)
    assert converged == 104


def test_breast_cancer_reaches_max_epochs_but_is_separable(app):
    X, y = load_breast_cancer(return_X_y=True)
    model = train(app, X=X.tolist(), y=y.tolist())
    assert (model["status"], model["separable"]) == ("oscillating", True)
    evidence = app.http.get(f"/models/{model['id']}/separability").json()
    assert min((X @ evidence["weights"] + evidence["bias"]) * (2 * y - 1)) > 0


def test_averaged_weights_classify_digits_as_well_as_scikit_learn(app):
    accuracies, sklearn_accuracies = [], []
    options = {"max_epochs": 10, "order": "shuffle", "keep": "average", "standardize": True}
    for split in range(10):
        X, X_test, y, y_test = train_test_split(*load_digits(return_X_y=True), random_state=split)
        model = train(app, X=X.tolist(), y=y.tolist(), **options)
        accuracies.append(predict(app, model["id"], X_test.tolist(), y=y_test.tolist())["accuracy"])
        sklearn_accuracies.append(Perceptron().fit(X, y).score(X_test, y_test))
    assert np.mean(accuracies) >= np.mean(sklearn_accuracies)
