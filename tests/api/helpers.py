"""Helpers for the HTTP tests. Each validates the response that it handles against its schema."""

import json
import secrets

import httpx

from service.api.schemas.responses import ModelResponse, Predictions, ProblemDetails

CSV_CONTENT_TYPE = {"Content-Type": "text/csv"}
ACCEPT_CSV = {"Accept": "text/csv"}
# Three close rows that take a few million updates to separate: a job, but a short one.
SLOW = {"X": [[700], [701], [0]], "y": [0, 1, 0], "max_epochs": 1_000_000}
# Inseparable and shuffled, so that cycle detection cannot end it early.
ENDLESS = {
    "X": [[row % 7, row % 11] for row in range(5000)],
    "y": [row % 2 for row in range(5000)],
    "order": "shuffle",
    "max_epochs": 1_000_000,
}


def generate_name():
    return f"m{secrets.token_hex(6)}"


def parse_strict_json(response):
    def reject_constant(constant):
        raise AssertionError(f"{constant} is not JSON.")

    return json.loads(response.content, parse_constant=reject_constant)


def validate_response(response, schema, status=200):
    """Return the parsed body."""
    assert response.status_code == status, response.text
    schema.model_validate_json(response.content, strict=True)
    return parse_strict_json(response)


def train(node, **body):
    response = node.http.post("/train?wait=60", json=body)
    return validate_response(response, ModelResponse, 201 if body.get("save", True) else 200)


def predict(node, model, X, **fields):
    response = node.http.post("/predict", json={"model": model, "X": X} | fields)
    return validate_response(response, Predictions)


def assert_rejected(response, status=422, pointer=None):
    """Return the `detail` of the error response."""
    problem = validate_response(response, ProblemDetails, status)
    assert response.headers["Content-Type"] == "application/problem+json"
    assert problem["status"] == status
    if pointer is not None:
        assert [error["pointer"] for error in problem["errors"]] == [pointer], problem
    return problem["detail"]


def fetch_all_items(node, url):
    items = []
    while url:
        page = node.http.get(url).raise_for_status().json()
        items, url = items + page["items"], page["next"]
    return items


def get_newest_id(node):
    """Return None if there is no model."""
    return next((model["id"] for model in node.http.get("/models?limit=1").json()["items"]), None)


def connect_to_each_worker(node, stack):
    """Return a keep-alive client for each web worker, identified by the PID in the request log."""
    clients, worker_count = {}, int(node.env["PERCEPTRON_WEB_WORKERS"])
    for _ in range(500):
        limits = httpx.Limits(keepalive_expiry=60)
        client = httpx.Client(base_url=node.url, trust_env=False, verify=False, limits=limits)
        request_id = stack.enter_context(client).get("/nowhere").headers["X-Request-Id"]
        lines = node.log_file.read_text().splitlines()
        clients[next(json.loads(line)["pid"] for line in lines if request_id in line)] = client
        if len(clients) == worker_count:
            return list(clients.values())
    raise AssertionError(f"Only {len(clients)} of {worker_count} workers accepted a connection.")
