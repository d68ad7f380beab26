"""Metrics and logs."""

import json
import logging
from contextlib import ExitStack

import pytest
from prometheus_client.parser import text_string_to_metric_families

from service.logs import JsonFormatter
from service.settings import Settings
from tests.api.helpers import connect_to_each_worker, train
from tests.problems import AND, XOR


def fetch_metrics(client):
    """Key each sample by its name and its label values, sorted by label name."""
    families = text_string_to_metric_families(client.get("/metrics").text)
    return {
        (sample.name, *(value for _, value in sorted(sample.labels.items()))): sample.value
        for family in families
        for sample in family.samples
    }


def test_every_worker_reports_the_sum_of_all(node):
    with ExitStack() as stack:
        clients = connect_to_each_worker(node, stack)
        before = fetch_metrics(clients[0])
        model = train(node, **AND)["id"]
        train(node, **XOR)
        for client in clients * 5:
            client.post("/predict", json={"model": model, "X": [1, 1]})
            client.post("/predict", json={"model": model, "X": [1]})
        expected_increase = {
            ("perceptron_requests_total", "POST", "/predict", "200"): 10,
            ("perceptron_requests_total", "POST", "/predict", "422"): 10,
            ("perceptron_request_seconds_count", "POST", "/predict"): 20,
            ("perceptron_runs", "converged"): 1,
            ("perceptron_runs", "oscillating"): 1,
        }
        for after in map(fetch_metrics, clients):
            assert {
                key: after[key] - before.get(key, 0) for key in expected_increase
            } == expected_increase
            assert after["perceptron_queue_depth",] == 0


def test_metrics_contain_no_client_provided_text(sqlite_node):
    sqlite_node.http.get("/models/made-up")
    sqlite_node.http.request("PATCH", "/made-up")
    text = sqlite_node.http.get("/metrics").text
    assert 'route="/models/{ref}"' in text
    assert "made-up" not in text
    assert "PATCH" not in text


@pytest.mark.parametrize(
    ("provided_id", "is_kept"), [("trace-7", True), ('a "b"', False), ("", False)]
)
def test_a_request_is_logged_under_the_id_in_its_response(sqlite_node, provided_id, is_kept):
    response = sqlite_node.http.get("/models/line%0Abreak", headers={"X-Request-Id": provided_id})
    request_id = response.headers["X-Request-Id"]
    (entry,) = [entry for entry in sqlite_node.read_log() if entry.get("request_id") == request_id]
    assert (entry["method"], entry["path"], entry["status"]) == ("GET", "/models/line\nbreak", 404)
    assert (request_id == provided_id) is is_kept


@pytest.mark.parametrize(
    "url", ["postgres://me:p%40ss%2Fword@db/a", "postgresql://me@db/a?password=p%40ss%2Fword"]
)
def test_secrets_are_redacted_from_messages_and_tracebacks(url):
    error = RuntimeError(f"{url} refused p@ss/word and pcp_0a_1b")
    exc_info = (RuntimeError, error, None)
    record = logging.LogRecord("library", logging.ERROR, "", 1, "%s", (error,), exc_info)
    entry = json.loads(JsonFormatter(Settings(database_url=url)).format(record))
    for text in (entry["message"], entry["traceback"]):
        assert text.endswith("refused *** and ***")
        assert "word@" not in text
        assert "%2Fword" not in text


def test_a_request_log_entry_has_the_space_and_the_key_id(sqlite_node):
    headers = {"Authorization": "Bearer pcp_0123abcd_secret"}
    request_id = sqlite_node.http.get("/models", headers=headers).headers["X-Request-Id"]
    (entry,) = [entry for entry in sqlite_node.read_log() if entry.get("request_id") == request_id]
    assert (entry["space"], entry["key"]) == ("default", "0123abcd")
    assert "secret" not in str(entry)
