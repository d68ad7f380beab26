"""Keys, scopes and spaces, and the open service, which has no keys."""

import hashlib
import socket
from contextlib import ExitStack

import pytest

import service.api.app  # noqa: F401  (The import populates ROUTES.)
from service.api.routing import ROUTES
from tests.api.helpers import assert_rejected, connect_to_each_worker
from tests.forked_node import ForkedNode
from tests.problems import AND
from tests.servers import ALL_SCOPES, Postgres, make_sqlite_url, reserve_port
from tests.store.inspection import read_all_tables

PROTECTED_ROUTES = [route for route in ROUTES if route.scope]
TENSOR = {"inputs": [{"name": "X", "shape": [2], "datatype": "FP64", "data": [1, 1]}]}


def format_route(route):
    return f"{route.method} {route.path}"


def request_route(node, route, headers, ref="absent"):
    url = route.path.format(ref=ref, alias="live", version="1")
    return node.http.request(route.method, url, headers=headers, json=route.body and TENSOR)


def get_documented_scope(route):
    """The route's own declaration must agree with the manual."""
    section = route.path.split("/")[1]
    if section == "models":
        return "read" if route.method == "GET" else "write"
    if section == "v2":
        return None if route.path.startswith("/v2/health/") else "predict"
    scopes = {"train": "write", "predict": "predict", "metrics": "read"}
    return (scopes | {"grade": "grade", "exercises": "grade"}).get(section)


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def keyed_node(request, tmp_path_factory):
    directory = tmp_path_factory.mktemp("keyed")
    url = make_sqlite_url(directory)
    if request.param == "postgres":
        url = request.getfixturevalue("postgres").create_database()
    node = ForkedNode(url, directory, web_workers=2, train_workers=0, log_level="debug")
    with node, ExitStack() as stack:
        node.worker_clients = connect_to_each_worker(node, stack)
        node.train(**AND, name="early")
        node.statuses_without_keys = get_prediction_statuses(node, {})
        node.owner_key = node.create_key()
        node.statuses_after_first_key = get_prediction_statuses(node, {})
        yield node


def get_prediction_statuses(node, headers):
    """Request each worker twice, so that the second response comes from its cache."""
    arguments = {"json": {"model": "early", "X": [1, 1]}, "headers": headers}
    return {client.post("/predict", **arguments).status_code for client in node.worker_clients * 2}


def test_the_first_key_enables_authentication_on_every_worker_immediately(keyed_node):
    assert (keyed_node.statuses_without_keys, keyed_node.statuses_after_first_key) == ({200}, {401})
    assert get_prediction_statuses(keyed_node, keyed_node.owner_key) == {200}


def test_a_revoked_key_fails_on_every_worker_immediately(keyed_node):
    key = keyed_node.create_key("predict")
    assert get_prediction_statuses(keyed_node, key) == {200}
    keyed_node.run_command("key", "revoke", key["Authorization"].split("_")[1])
    assert get_prediction_statuses(keyed_node, key) == {401}


def test_every_route_accepts_its_own_scope_and_no_other(keyed_node):
    keys_by_scope = {scope: keyed_node.create_key(scope) for scope in ALL_SCOPES}
    for route in ROUTES:
        assert route.scope == get_documented_scope(route), format_route(route)
    for route in PROTECTED_ROUTES:
        assert (response := request_route(keyed_node, route, {})).status_code == 401, format_route(
            route
        )
        assert response.headers["WWW-Authenticate"] == "Bearer"
        for scope, key in keys_by_scope.items():
            status = request_route(keyed_node, route, key).status_code
            assert status in ((200, 400, 404, 422) if scope == route.scope else (403,))


def test_health_and_the_manual_need_no_key(keyed_node):
    for route in ROUTES:
        if route.scope is None and "{" not in route.path:
            assert keyed_node.http.get(route.path).status_code == 200, route.path


def test_only_the_complete_key_as_a_bearer_token_is_accepted(keyed_node):
    key = keyed_node.owner_key["Authorization"].removeprefix("Bearer ")
    digest = hashlib.sha256(key.encode()).hexdigest()
    for text in (key, f"Basic {key}", "Bearer", f"Bearer {key[:-1]}", f"Bearer {digest}"):
        assert get_prediction_statuses(keyed_node, {"Authorization": text}) == {401}
    assert get_prediction_statuses(keyed_node, {"Authorization": f"bearer {key}"}) == {200}


def test_another_spaces_model_is_not_found_on_any_route(keyed_node):
    own_key, other_key = (keyed_node.create_key(space=space) for space in ("ours", "theirs"))
    model = keyed_node.train(own_key, **AND, name="secret")
    keyed_node.http.put("/models/secret/aliases/live", headers=own_key).raise_for_status()
    for ref in (model["id"], "secret", "secret:1", "secret@live"):
        bodies = {
            "/predict": {"model": ref, "X": [1, 1]},
            "/train": AND | {"initial_model": ref},
            "/grade": {"model": ref, "answer": {"weights": [2, 1], "bias": -3}},
        }
        for url, body in bodies.items():
            keyed_node.http.post(url, json=body, headers=own_key).raise_for_status()
            assert_rejected(keyed_node.http.post(url, json=body, headers=other_key), 404)
        for route in PROTECTED_ROUTES:
            if "{ref}" in route.path:
                assert request_route(keyed_node, route, other_key, ref).status_code == 404, (
                    format_route(route)
                )
    assert keyed_node.http.get("/models", headers=other_key).json()["items"] == []
    assert keyed_node.http.get("/models/secret@live", headers=own_key).json() == model


def test_names_and_idempotency_keys_belong_to_a_space(keyed_node):
    header_sets = [
        keyed_node.create_key(space=space) | {"Idempotency-Key": "1"} for space in ("a", "b")
    ]
    first, second = (keyed_node.train(headers, **AND, name="same") for headers in header_sets)
    assert first["id"] != second["id"]
    assert first["version"] == second["version"] == 1


def test_only_a_keys_digest_is_stored(keyed_node):
    key = keyed_node.owner_key["Authorization"].removeprefix("Bearer ")
    stored = str([tuple(row) for row in read_all_tables(keyed_node.database_url)["keys"]])
    assert hashlib.sha256(key.encode()).hexdigest() in stored
    assert key.split("_")[2] not in stored


def test_no_key_or_password_reaches_the_log(keyed_node):
    key = keyed_node.owner_key["Authorization"].removeprefix("Bearer ")
    for url in (f"/models/{key}", f"/models?key={key}", f"/{key}"):
        keyed_node.http.get(url, headers=keyed_node.owner_key | {"X-Request-Id": key})
    text = keyed_node.log_file.read_text()
    assert '"/models/***"' in text
    assert key.split("_")[2] not in text
    assert Postgres.PASSWORD not in text


def test_a_service_off_loopback_is_never_open(sqlite_url, tmp_path):
    port = reserve_port()
    node = ForkedNode(sqlite_url, tmp_path, bind=f"0.0.0.0:{port}", train_workers=0)
    node.http.base_url = f"http://127.0.0.1:{port}"
    with node:
        assert {request_route(node, route, {}).status_code for route in PROTECTED_ROUTES} == {401}
        assert "perceptron key create" in assert_rejected(node.http.get("/models"), 401)
        key = node.create_key("read") | {
            "Host": "perceptron.example",
            "X-Forwarded-For": "192.0.2.1",
        }
        assert node.http.get("/models", headers=key).status_code == 200
        node.run_command("key", "revoke", key["Authorization"].removeprefix("Bearer "))
        assert_rejected(node.http.get("/models", headers=key), 401)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://site.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "site.example", "Origin": "http://site.example"},
        {"Host": "localhost.site.example"},
        {"Host": "127.0.0.1.site.example"},
        {"Host": "[bad"},
        {"X-Forwarded-For": "127.0.0.1"},
        {"X-Forwarded-Port": "443"},
        {"X-Real-IP": "127.0.0.1"},
        {"Forwarded": "for=127.0.0.1"},
        {"Via": "1.1 proxy"},
    ],
    ids=str,
)
def test_an_open_service_rejects_other_sites_hosts_and_proxies(sqlite_node, headers):
    body = {"model": sqlite_node.train(**AND)["id"], "X": [1, 1]}
    sqlite_node.http.post("/predict", json=body).raise_for_status()
    assert_rejected(sqlite_node.http.post("/predict", json=body, headers=headers), 403)
    assert {
        request_route(sqlite_node, route, headers).status_code for route in PROTECTED_ROUTES
    } == {403}


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1", "[::1]:8000"])
def test_an_open_service_accepts_same_origin_requests(sqlite_node, host):
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    assert sqlite_node.http.post("/train", json=AND, headers=headers).status_code == 201


def test_an_open_service_rejects_the_http_1_0_of_a_default_proxy(sqlite_node):
    with socket.create_connection(("127.0.0.1", sqlite_node.port)) as connection:
        connection.sendall(b"GET /models HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
        assert connection.makefile("rb").readline().split()[1] == b"403"


def test_no_cors_headers_are_sent(sqlite_node):
    headers = {"Origin": "http://site.example", "Access-Control-Request-Method": "POST"}
    response = sqlite_node.http.options("/train", headers=headers)
    assert not [name for name in response.headers if name.startswith("access-control")]
