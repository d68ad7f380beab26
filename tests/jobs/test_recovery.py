"""Recovery of a run whose processes are killed, suspended or terminated."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from service.jobs.executor import MAX_CRASH_COUNT, Executor
from service.jobs.heartbeat_monitor import HeartbeatMonitor
from service.jobs.queue import Queue
from service.settings import Settings
from service.store import runs, workers
from tests.forked_node import ForkedNode
from tests.in_process import InProcessApp
from tests.jobs.workload import (
    assert_matches_uninterrupted_run,
    get_epoch,
    get_model,
    list_claimed_runs,
    make_endless_job,
    make_long_job,
    make_short_job,
    submit_job,
    wait_for_checkpoint,
)
from tests.problems import AND
from tests.servers import wait_until
from tests.store.inspection import open_database, run_query


@pytest.fixture
def private_node(database_url, tmp_path):
    with ForkedNode(database_url, tmp_path, worker_timeout_seconds=2) as node:
        yield node


def test_a_run_resumes_bit_identically_after_any_process_is_killed(private_node):
    node = private_node
    body = make_long_job(
        cpu_seconds=2.5, keep="average", order="shuffle", include=["updates_per_row"]
    )
    model_id = submit_job(node, body)
    for target in ("worker", "web", "tree"):
        saved_epoch = wait_for_checkpoint(node, model_id)
        if target == "tree":
            node.kill()
            node.start()
        else:
            os.kill(node.get_pids(target)[0], signal.SIGKILL)
            node.wait_until_ready()
        model = get_model(node, model_id)
        assert model["state"] == "running" and model["progress"]["epoch"] >= saved_epoch
    assert_matches_uninterrupted_run(node, model_id, body)


def test_a_restart_changes_no_response(private_node):
    node = private_node
    ids = [node.train(name="and", **AND)["id"], node.train(**make_short_job(keep="best"))["id"]]
    node.http.put("/models/and/aliases/live")
    suffixes = ["", "/history?after=2", "/steps?epoch=3", "/separability"]
    paths = [
        "/models",
        "/models/and@live",
        *(f"/models/{i}{suffix}" for i in ids for suffix in suffixes),
    ]

    def read_all():
        responses = [node.http.get(path) for path in paths]
        responses.append(node.http.post("/predict", json={"model": "and", "X": AND["X"]}))
        return [response.raise_for_status().content for response in responses]

    before = read_all()
    node.kill()
    node.start()
    assert read_all() == before


def test_sigterm_releases_waiting_requests_and_keeps_the_checkpoint(private_node):
    node, body = private_node, make_long_job(keep="best")
    model_id = submit_job(node, body)
    with ThreadPoolExecutor() as executor:
        waiter = executor.submit(get_model, node, model_id, wait=60)
        saved_epoch = wait_for_checkpoint(node, model_id)
        assert node.stop() == 0
        assert waiter.result()["state"] == "running"
    assert run_query(node.database_url, "SELECT turn, active, deaths FROM runs") == [(2, False, 0)]
    assert run_query(node.database_url, "SELECT id FROM workers") == []
    assert {entry["level"] for entry in node.read_log()} == {"info"}
    node.start()
    assert get_epoch(node, model_id) > saved_epoch
    assert_matches_uninterrupted_run(node, model_id, body)


def test_a_run_that_repeatedly_crashes_its_worker_fails_with_a_reason(database_url, tmp_path):
    # No attempt reaches a checkpoint, which would reset the crash count.
    node, killed_attempts = ForkedNode(database_url, tmp_path, checkpoint_seconds=120), set()

    def kill_claiming_worker():
        if attempts := set(list_claimed_runs(node)) - killed_attempts:
            os.kill(node.get_pids("worker")[0], signal.SIGKILL)
            killed_attempts.update(attempts)
        return get_model(node, model_id)["state"] == "failed"

    with node:
        model_id = submit_job(node, make_endless_job())
        wait_until(kill_claiming_worker, 120)
        assert len(killed_attempts) >= MAX_CRASH_COUNT
        assert f"worker crashed {MAX_CRASH_COUNT} times" in get_model(node, model_id)["error"]
        assert node.train(**make_short_job())["state"] == "finished"


def test_crashes_with_progress_between_them_never_fail_a_run(private_node):
    model_id = submit_job(private_node, make_endless_job())
    for _ in range(MAX_CRASH_COUNT + 1):
        wait_for_checkpoint(private_node, model_id)
        [worker_pid] = private_node.get_pids("worker")
        os.kill(worker_pid, signal.SIGKILL)
        wait_until(
            lambda worker_pid=worker_pid: set(private_node.get_pids("worker")) - {worker_pid}
        )
    wait_for_checkpoint(private_node, model_id)
    assert get_model(private_node, model_id)["state"] == "running"


def test_a_suspended_worker_loses_its_run_and_cannot_corrupt_it_on_resuming(postgres, tmp_path):
    url, body = postgres.create_database(), make_long_job()
    with ForkedNode(url, tmp_path, worker_timeout_seconds=2) as node:
        peer = ForkedNode(url, tmp_path, "worker", worker_timeout_seconds=2)
        model_id = submit_job(node, body)
        wait_for_checkpoint(node, model_id)
        suspended = psutil.Process(node.get_pids("worker")[0])
        suspended.suspend()
        with peer:
            wait_until(lambda: list_claimed_runs(node) == [(model_id, 2)])
            wait_for_checkpoint(node, model_id)
            suspended.resume()
            assert_matches_uninterrupted_run(node, model_id, body)
        assert node.train(**make_short_job())["state"] == "finished"
        assert node.get_pids("worker") == [suspended.pid]


@pytest.fixture
def database_with_dequeued_run(database_url):
    """DBOS has assigned its run's attempt to the worker `holder`, which has no process."""
    submit_job(InProcessApp(database_url), make_endless_job())
    with open_database(database_url) as database:
        table = "workflow_status" if database.sqlite_path else "dbos.workflow_status"
        with database.begin_write() as connection:
            connection.exec_driver_sql(f"UPDATE {table} SET status='PENDING', executor_id='holder'")
        workers.record_heartbeat(database, "holder")
        yield database


def test_an_attempt_dropped_by_a_live_worker_is_requeued_and_not_counted_as_a_crash(
    database_with_dequeued_run, database_url
):
    database = database_with_dequeued_run
    queue = Queue(database)
    executor = Executor(Settings(), queue)
    monitor = HeartbeatMonitor(queue, executor, "holder", timeout=60)
    [(attempt, _)] = queue.iter_dequeued()
    for executor.current_attempt, expected in ((attempt, (1, 0)), (None, (2, 0))):
        for _ in range(3):
            monitor.requeue_abandoned_jobs()
        assert run_query(database_url, "SELECT turn, deaths FROM runs") == [expected]
    with pytest.raises(runs.StaleAttemptError):
        runs.claim_run(database, attempt)
