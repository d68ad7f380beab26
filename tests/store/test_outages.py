"""While the database is down or full, requests fail fast; afterwards the service recovers."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import orjson
import pytest
import sqlalchemy as sa

from service.common.errors import UnavailableError
from service.jobs.queue import Queue
from service.store import workers
from tests.forked_node import ForkedNode
from tests.jobs.workload import (
    assert_matches_uninterrupted_run,
    make_long_job,
    make_noisy_body,
    make_short_job,
    submit_job,
    wait_for_checkpoint,
)
from tests.problems import AND
from tests.servers import Postgres, wait_until
from tests.store import full_disk
from tests.store.inspection import open_database, run_query

# Well below the 30 s for which a request waits for a database that is only busy.
REQUEST_TIMEOUT = 20


def assert_unavailable(response):
    assert response.status_code == 503, response.text
    assert response.headers["retry-after"] and response.json()["detail"]


def get_readiness_status(node):
    return node.http.get("/health/ready", timeout=REQUEST_TIMEOUT).status_code


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_a_full_disk_returns_503_and_loses_nothing(kind, tmp_path, request):
    with ExitStack() as stack:
        mount_point = stack.enter_context(full_disk.mount_small_disk())
        if kind == "sqlite":
            url, fill_disk = full_disk.prepare_sqlite(mount_point, tmp_path)
        else:
            url, fill_disk = full_disk.prepare_postgres(
                mount_point, request.getfixturevalue("private_postgres")
            )
        node = stack.enter_context(ForkedNode(url, tmp_path))
        finished_id = node.train(**AND)["id"]
        # Larger than any free space inside the database's files.
        large_body = orjson.dumps(make_noisy_body(row_count=40_000, max_epochs=1))
        bodies = [make_long_job(), make_short_job()]
        ids = [submit_job(node, body) for body in bodies]
        wait_for_checkpoint(node, ids[0])
        with fill_disk(node):
            wait_until(lambda: get_readiness_status(node) == 503)
            for _ in range(3):
                assert_unavailable(
                    node.http.post("/train", content=large_body, timeout=REQUEST_TIMEOUT)
                )
                time.sleep(0.4)  # In total, several checkpoints and a heartbeat meet the error.
            assert get_readiness_status(node) == 503
            assert node.http.get("/health/live").status_code == 200
            assert node.http.post("/predict", json={"model": finished_id, "X": [1, 1]}).is_success
        wait_until(lambda: get_readiness_status(node) == 200)
        for model_id, body in zip(ids, bodies, strict=True):
            assert_matches_uninterrupted_run(node, model_id, body)
        assert {row[0] for row in run_query(url, "SELECT id FROM models")} == {finished_id, *ids}


@pytest.mark.parametrize("outage", [Postgres.stop_temporarily, Postgres.suspend_temporarily])
def test_a_postgres_outage_returns_503_and_loses_nothing(outage, private_postgres, tmp_path):
    with ForkedNode(private_postgres.create_database(), tmp_path) as node:
        finished_id, model_id = node.train(**AND)["id"], submit_job(node, make_long_job())
        prediction = {"model": finished_id, "X": [1, 1]}
        node.http.post("/predict", json=prediction)
        wait_for_checkpoint(node, model_id)
        original_pids = node.get_pids("web") + node.get_pids("worker")
        requests = [
            ("GET", "/health/ready", None),
            ("POST", "/train", AND),
            ("POST", "/predict", prediction),
            ("GET", f"/models/{model_id}?wait=60", None),
            ("DELETE", f"/models/{finished_id}", None),
        ]

        def send_request(method, path, body):
            return node.http.request(method, path, json=body, timeout=REQUEST_TIMEOUT)

        with outage(private_postgres), ThreadPoolExecutor(60) as executor:
            time.sleep(0.6)  # The cache lease and the cached readiness result expire.
            for response in executor.map(send_request, *zip(*requests * 12, strict=True)):
                assert_unavailable(response)
            assert node.http.get("/health/live").status_code == 200
        wait_until(lambda: get_readiness_status(node) == 200)
        assert node.http.post("/predict", json=prediction).json()["predictions"] == [1]
        assert_matches_uninterrupted_run(node, model_id, make_long_job())
        assert node.get_pids("web") + node.get_pids("worker") == original_pids
        assert Postgres.PASSWORD not in node.log_file.read_text()


def test_a_slow_statement_is_not_treated_as_an_outage(postgres):
    with open_database(postgres.create_database()) as database, database.begin_read() as connection:
        assert connection.scalar(sa.text("SELECT 1 FROM pg_sleep(3)")) == 1


def test_a_node_waits_for_a_database_that_starts_after_it(private_postgres, tmp_path):
    node = ForkedNode(private_postgres.create_database(), tmp_path)
    private_postgres.stop()
    with ExitStack() as stack:
        stack.push(node.start(wait=False))
        wait_until(lambda: any("unavailable" in entry["message"] for entry in node.read_log()))
        private_postgres.start()
        assert node.wait_until_ready().train(**make_short_job())["state"] == "finished"


def test_connection_timeouts_to_an_unresponsive_server_do_not_accumulate():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"postgresql://nobody@127.0.0.1:{listener.getsockname()[1]}/none"
        with (
            open_database(url, database_connections=2) as database,
            ThreadPoolExecutor(40) as executor,
        ):
            futures = [executor.submit(workers.get_heartbeat_counts, database) for _ in range(40)]
            assert all(
                type(future.exception(REQUEST_TIMEOUT)) is UnavailableError for future in futures
            )


def test_a_node_that_stalls_in_a_transaction_loses_its_locks(postgres):
    url = postgres.create_database()
    with open_database(url) as stalled, open_database(url) as healthy:
        Queue(healthy).migrate_database()
        workers.record_heartbeat(healthy, "contested")
        with suppress(UnavailableError), stalled.begin_write() as connection:
            # Check the service's timeout, then shorten it so that the test need not wait for it.
            timeout = "idle_in_transaction_session_timeout"
            sql = f"SELECT setting::int FROM pg_settings WHERE name = '{timeout}'"
            assert 0 < connection.scalar(sa.text(sql)) <= 10_000
            connection.execute(sa.text(f"DELETE FROM workers; SET LOCAL {timeout} = 300"))
            workers.record_heartbeat(healthy, "contested")
        assert workers.get_heartbeat_counts(healthy) == {"contested": 1}
