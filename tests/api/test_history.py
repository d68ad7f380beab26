"""History and steps: their pages, filters and CSV."""

import csv

import numpy as np
import pytest

from service.api.schemas.responses import History, Steps
from tests.api.helpers import ACCEPT_CSV, assert_rejected, fetch_all_items, train, validate_response
from tests.problems import AND, XOR


def train_and_get_url(node, **body):
    return f"/models/{train(node, **body)['id']}"


def fetch_csv(node, url):
    response = node.http.get(url, headers=ACCEPT_CSV)
    assert response.headers["Content-Type"] == "text/csv; charset=utf-8"
    return list(csv.DictReader(response.text.splitlines())), response.links.get("next", {}).get(
        "url"
    )


@pytest.mark.parametrize(
    ("resource", "schema", "key", "count"),
    [("history", History, "epoch", 150), ("steps", Steps, "step", 600)],
)
def test_pages_of_any_size_concatenate_to_the_full_list(node, resource, schema, key, count):
    url = f"{train_and_get_url(node, **XOR, max_epochs=150)}/{resource}"
    assert len(validate_response(node.http.get(url), schema)["items"]) == 100
    full_page = validate_response(node.http.get(f"{url}?limit=1000"), schema)
    assert [item[key] for item in full_page["items"]] == list(range(1, count + 1))
    assert full_page["next"] is None
    assert fetch_all_items(node, f"{url}?limit=75") == full_page["items"]
    assert node.http.get(f"{url}?after={count}").json() == {"items": [], "next": None}
    for limit in (0, 1001, "all"):
        assert_rejected(node.http.get(f"{url}?limit={limit}"), pointer="/limit")


def test_steps_filter_by_epoch_and_by_update(app):
    url = f"{train_and_get_url(app, **AND)}/steps?limit=2"
    steps = fetch_all_items(app, url)
    updates = [step for step in steps if step["updated"]]
    assert fetch_all_items(app, f"{url}&updated=true") == updates
    assert fetch_all_items(app, f"{url}&epoch=2") == steps[4:8]
    assert fetch_all_items(app, f"{url}&epoch=2&updated=true") == updates[2:5]
    assert fetch_all_items(app, f"{url}&epoch=7") == []


def test_an_update_rotates_the_weights_toward_its_row(app):
    first, *steps = fetch_all_items(
        app, f"{train_and_get_url(app, **AND, learning_rate=0.5)}/steps"
    )
    assert (first["score"], first["prediction"], first["angle"]) == (0, 1, None)
    for step in steps:
        x, vector = np.r_[1, step["x"]], np.r_[step["bias"], step["weights"]]
        score_change = step["updated"] * 0.5 * (2 * step["label"] - 1) * (x @ x)
        assert step["score_after"] == step["score"] + score_change == vector @ x
        cosine = vector @ x / np.linalg.norm(vector) / np.linalg.norm(x)
        assert np.cos(np.radians(step["angle_after"])) == pytest.approx(cosine, abs=1e-9)


def test_csv_contains_the_entire_run_unless_a_page_is_requested(app):
    url = train_and_get_url(app, **XOR, max_epochs=150, feature_names=["a", "b"])
    lines, next_url = fetch_csv(app, f"{url}/history")
    assert (len(lines), next_url) == (150, None)
    last = {"epoch": 150, "mistakes": 4, "weight_a": -1, "weight_b": 0, "bias": 0}
    assert {name: float(value) for name, value in lines[-1].items()} == last
    steps, _ = fetch_csv(app, f"{url}/steps")
    page, next_url = fetch_csv(app, f"{url}/steps?limit=400")
    assert (len(steps), steps[0]["angle"]) == (600, "")
    assert page + fetch_csv(app, next_url)[0] == steps


def test_csv_has_a_column_for_each_class_and_product(app):
    url = train_and_get_url(app, X=[[0], [1], [2]], y=["=a", "b", "c"], degree=2, max_epochs=2)
    line, step = fetch_csv(app, f"{url}/steps")[0][-3], fetch_all_items(app, f"{url}/steps")[-3]
    weights = [float(value) for name, value in line.items() if name.startswith("weight_")]
    assert weights == np.ravel(step["weights"]).tolist()
    assert float(line["score_b"]) == step["score"][1]
    assert line["label"] == "'=a"


def test_csv_too_long_for_one_response_is_rejected_not_truncated(app):
    url = f"{train_and_get_url(app, **XOR, max_epochs=1_000_000)}/steps"
    assert "`limit`" in assert_rejected(app.http.get(url, headers=ACCEPT_CSV), pointer="/limit")
