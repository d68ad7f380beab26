"""The ASGI fast path is only an optimization: Flask alone returns the same responses."""

import asyncio
import gzip
import json
from unittest import mock

import httpx
import pytest

from service.api.asgi.app import AsgiApp
from tests.api.helpers import ACCEPT_CSV, CSV_CONTENT_TYPE, train
from tests.forked_node import ForkedNode
from tests.in_process import InProcessApp
from tests.problems import AND


def make_tensor_body(**fields):
    return {"inputs": [{"name": "X", "shape": [1, 2], "datatype": "FP64", "data": [1, 1]} | fields]}


ROW = {"model": "fast", "X": [1, 1]}
FAST_PATH_REQUESTS = [
    ("/predict", {"json": ROW}),
    ("/predict", {"content": json.dumps(ROW | {"X": [[0.1, 2]] * 500})}),
    ("/predict", {"json": ROW | {"X": [{"b": 1, "a": 0}]}}),
    ("/v2/models/fast/infer", {"json": make_tensor_body()}),
    (
        "/v2/models/fast/infer",
        {"json": make_tensor_body() | {"parameters": {"binary_data_output": True}}},
    ),
]
POST_REQUESTS = [
    *FAST_PATH_REQUESTS,
    ("/predict", {"json": ROW | {"explain": True, "y": [1]}}),
    ("/predict", {"json": ROW, "headers": ACCEPT_CSV}),
    ("/predict", {"json": ROW, "headers": {"Origin": "http://site.example"}}),
    ("/predict", {"json": ROW | {"X": [1]}}),
    ("/predict", {"json": ROW | {"model": "absent"}}),
    ("/predict", {"content": "{"}),
    ("/predict/", {"json": ROW}),
    ("/predict?explain=true", {"json": ROW}),
    ("/predict?model=fast", {"content": "1,1", "headers": CSV_CONTENT_TYPE}),
    ("/predict", {"files": {"file": b"1,1"}, "data": {"model": "fast"}}),
    (
        "/predict",
        {
            "content": gzip.compress(json.dumps(ROW).encode()),
            "headers": {"Content-Encoding": "gzip"},
        },
    ),
    ("/v2/models/fast/infer", {"json": make_tensor_body(shape=[2, 2])}),
    ("/train", {"json": AND | {"y": [0]}}),
    ("/health/live", {}),
]
GET_URLS = [
    "/health/live",
    "/v2/health/live",
    "/models/fast",
    "/models/fast/steps",
    "/predict",
    "/é",
]


@pytest.fixture
def cold_app(sqlite_node):
    """An app with an empty cache, on the database of `sqlite_node`."""
    train(sqlite_node, **AND, name="fast", feature_names=["a", "b"])
    return InProcessApp(sqlite_node.database_url)


def test_the_server_and_flask_alone_return_the_same_responses(sqlite_node, cold_app):
    def fetch_response(client, method, url, arguments):
        headers = arguments.get("headers", {}) | {"X-Request-Id": "same"}
        response = client.request(method, url, **arguments | {"headers": headers})
        return response.status_code, dict(response.headers) | {"date": None}, response.content

    for request in [
        *(("POST", *post) for post in POST_REQUESTS),
        *(("GET", url, {}) for url in GET_URLS),
    ]:
        for _ in ("cold", "cached"):
            assert fetch_response(sqlite_node.http, *request) == fetch_response(
                cold_app.http, *request
            ), request


def count_flask_calls(flask_app, url, arguments, status=200):
    """Send the request twice. The first always misses the cache."""

    async def post_twice():
        transport = httpx.ASGITransport(AsgiApp(flask_app))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            return [(await client.post(url, **arguments)).status_code for _ in "12"]

    # A long lease, so that it cannot expire on a loaded machine.
    with (
        mock.patch("service.store.cache.LEASE_SECONDS", 60),
        mock.patch.object(flask_app, "wsgi_app", wraps=flask_app.wsgi_app) as wsgi_app,
    ):
        assert asyncio.run(post_twice()) == [status, status]
    return wsgi_app.call_count


@pytest.mark.parametrize(("url", "arguments"), FAST_PATH_REQUESTS)
def test_a_cached_prediction_never_reaches_flask(cold_app, url, arguments):
    assert count_flask_calls(cold_app.flask_app, url, arguments) == 1


def test_a_failed_prediction_is_not_run_again_by_flask(cold_app):
    assert count_flask_calls(cold_app.flask_app, "/predict", {"json": ROW | {"X": [1]}}, 422) == 1
    with mock.patch(
        "service.learning.model.Model.predict", side_effect=ZeroDivisionError
    ) as predict:
        count_flask_calls(cold_app.flask_app, "/predict", {"json": ROW}, 500)
    assert predict.call_count == 2


@pytest.mark.parametrize(
    "X", [[[1, 1]] * 5001, [{"a": 1, "b": 1}] * 2000], ids=["lists", "objects"]
)
def test_an_expensive_prediction_leaves_the_event_loop(cold_app, X):
    assert count_flask_calls(cold_app.flask_app, "/predict", {"json": ROW | {"X": X}}) == 2


def test_the_fast_path_applies_a_configured_limit_below_its_own(sqlite_url, tmp_path):
    with ForkedNode(sqlite_url, tmp_path, max_body_bytes=200, max_rows=4, train_workers=0) as node:
        node.train(**AND, name="fast")
        assert node.http.post("/predict", json=ROW).status_code == 200
        long_body = node.http.post("/predict", content=json.dumps(ROW) + " " * 200)
        many_rows = node.http.post("/predict", json=ROW | {"X": [[1, 1]] * 5})
    assert long_body.status_code == 413 and "200 bytes" in long_body.text
    assert many_rows.status_code == 422 and "4 rows" in many_rows.text
