"""A request at a limit succeeds, and one over it gets an error that names the setting."""

import gzip
import json
import socket

import pytest

from tests.api.helpers import (
    CSV_CONTENT_TYPE,
    assert_rejected,
    fetch_all_items,
    get_newest_id,
    train,
)
from tests.forked_node import ForkedNode
from tests.problems import AND, XOR
from tests.servers import make_sqlite_url

MAX_BODY_BYTES = 100_000
LIMITS = {
    "max_body_bytes": MAX_BODY_BYTES,
    "max_rows": 100,
    "max_features": 20,
    "max_cells": 1000,
    "max_classes": 5,
    "max_other_values": 2000,
    "max_work": 10**9,
    "max_request_work": 10**6,
    "max_reply_cells": 500,
    "max_waiting_runs": 1,
}


@pytest.fixture(scope="module")
def limited_node(tmp_path_factory):
    directory = tmp_path_factory.mktemp("limits")
    with ForkedNode(make_sqlite_url(directory), directory, train_workers=0, **LIMITS) as node:
        yield node


def make_body(row_count, feature_count, class_count=2, **options):
    y = [f"c{row % class_count}" for row in range(row_count)]
    return {"X": [[1] * feature_count] * row_count, "y": y, "max_epochs": 1} | options


def format_csv(body):
    return "\n".join(",".join(map(str, [*x, y])) for x, y in zip(body["X"], body["y"], strict=True))


def split_into_chunks(content):
    return (content[start : start + 1000] for start in range(0, len(content), 1000))


def make_nested_list(depth):
    return json.loads("[" * depth + "]" * depth)


FRAMINGS = pytest.mark.parametrize("frame_body", [bytes, split_into_chunks])
SHAPES = [
    ("ROWS", make_body(100, 1), make_body(101, 1)),
    ("FEATURES", make_body(2, 20), make_body(2, 21)),
    ("CELLS", make_body(100, 10), make_body(100, 11)),
    ("CLASSES", make_body(12, 1, 5), make_body(12, 1, 6)),
]
SHUFFLED = make_body(100, 1, order="shuffle", max_epochs=1_000_000)


@FRAMINGS
@pytest.mark.parametrize("url", ["/train", "/predict", "/models", "/grade"])
def test_a_body_over_the_limit_is_rejected(limited_node, frame_body, url):
    response = limited_node.http.post(url, content=frame_body(b"{}".ljust(MAX_BODY_BYTES + 1)))
    assert "PERCEPTRON_MAX_BODY_BYTES" in assert_rejected(response, 413)


@FRAMINGS
def test_a_body_at_the_limit_is_read_completely(limited_node, frame_body):
    content = json.dumps(AND).encode().rjust(MAX_BODY_BYTES)
    assert limited_node.http.post("/train", content=frame_body(content)).json()["weights"] == [2, 1]


def test_an_oversized_content_length_is_rejected_before_the_body_is_sent(limited_node):
    with socket.create_connection(("127.0.0.1", limited_node.port)) as connection:
        head = b"POST /train HTTP/1.1\r\nHost: localhost\r\nContent-Length: 10000000000\r\n"
        connection.sendall(head + b"Expect: 100-continue\r\n\r\n")
        assert connection.makefile("rb").readline().split()[1] == b"413"


def test_the_body_limit_applies_to_the_decompressed_size(limited_node):
    content = gzip.compress(b" " * 100 * MAX_BODY_BYTES)
    response = limited_node.http.post(
        "/train", content=content, headers={"Content-Encoding": "gzip"}
    )
    assert "PERCEPTRON_MAX_BODY_BYTES" in assert_rejected(response, 413)


@FRAMINGS
@pytest.mark.parametrize("padding", [0, 5000])
@pytest.mark.parametrize(
    ("limit", "at_limit", "over_limit"),
    [
        *SHAPES,
        ("FEATURES", make_body(2, 5, degree=2), make_body(2, 6, degree=2)),
        ("CELLS", make_body(50, 5, degree=2), make_body(51, 5, degree=2)),
        ("ROWS", make_body(2, 1, order=[0, 1] * 50), make_body(2, 1, order=[0, 1] * 51)),
        ("WORK", make_body(100, 2, max_epochs=10**6), make_body(100, 3, max_epochs=10**6)),
        ("REQUEST_WORK", make_body(4, 1, save=False), SHUFFLED | {"save": False}),
        ("NESTING", AND, AND | {"classes": make_nested_list(16)}),
        ("NESTING", AND, AND | {"classes": make_nested_list(600)}),
        ("OTHER_VALUES", AND, AND | {"feature_names": ["a"] * 2500}),
    ],
)
def test_json_over_a_limit_is_rejected_with_the_setting_name(
    limited_node, frame_body, padding, limit, at_limit, over_limit
):
    def post_body(body):
        return limited_node.http.post(
            "/train", content=frame_body(json.dumps(body).encode().ljust(padding))
        )

    assert post_body(at_limit).is_success
    previous_id = get_newest_id(limited_node)
    assert f"PERCEPTRON_MAX_{limit})" in assert_rejected(post_body(over_limit))
    assert get_newest_id(limited_node) == previous_id


@pytest.mark.parametrize(("limit", "at_limit", "over_limit"), SHAPES)
def test_a_file_over_a_limit_is_rejected_with_the_setting_name(
    limited_node, limit, at_limit, over_limit
):
    def post_body(body):
        return limited_node.http.post(
            "/train?max_epochs=1", content=format_csv(body), headers=CSV_CONTENT_TYPE
        )

    assert post_body(at_limit).status_code == 201
    assert f"PERCEPTRON_MAX_{limit})" in assert_rejected(post_body(over_limit))


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("NESTING", "[" * 1500 + "]" * 1500),
        ("ROWS", json.dumps({"X": [[1]], "y": [make_nested_list(10)] * 300})),
        ("CELLS", '{"X": [[NaN' + ",1" * 4000 + "]]}"),
    ],
    ids=["deep", "lists", "values"],
)
def test_json_that_would_expand_in_memory_is_rejected_before_parsing(limited_node, limit, content):
    assert f"PERCEPTRON_MAX_{limit})" in assert_rejected(
        limited_node.http.post("/train", content=content)
    )


def test_predictions_have_the_same_limit_on_rows(limited_node):
    model = train(limited_node, **AND)["id"]
    response = limited_node.http.post("/predict", json={"model": model, "X": [[1, 1]] * 101})
    assert "PERCEPTRON_MAX_ROWS" in assert_rejected(response)
    tensor = {"name": "X", "shape": [101, 2], "datatype": "FP64", "data": [1] * 202}
    response = limited_node.http.post(f"/v2/models/{model}/infer", json={"inputs": [tensor]})
    assert "PERCEPTRON_MAX_ROWS" in response.json()["error"]


def test_a_page_too_large_for_one_response_is_shortened(limited_node):
    url = f"/models/{train(limited_node, **XOR, max_epochs=120)['id']}/history?limit=1000"
    assert len(limited_node.http.get(url).json()["items"]) < 120
    assert [item["epoch"] for item in fetch_all_items(limited_node, url)] == list(range(1, 121))


def test_a_full_queue_returns_429_but_accepts_short_runs(limited_node):
    assert limited_node.http.post("/train?wait=0", json=SHUFFLED).status_code == 202
    response = limited_node.http.post("/train?wait=0", json=SHUFFLED)
    assert "PERCEPTRON_MAX_WAITING_RUNS" in assert_rejected(response, 429)
    assert int(response.headers["Retry-After"]) > 0
    assert train(limited_node, **AND)["state"] == "finished"
