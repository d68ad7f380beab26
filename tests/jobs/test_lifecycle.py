"""The lifecycle of a training job when nothing fails."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.forked_node import ForkedNode
from tests.jobs.workload import (
    assert_matches_uninterrupted_run,
    get_model,
    list_claimed_runs,
    make_endless_job,
    make_noisy_body,
    make_short_job,
    submit_job,
    wait_for_checkpoint,
    wait_for_terminal_state,
)
from tests.problems import AND
from tests.servers import wait_until
from tests.store.inspection import find_tables_referencing, read_all_tables, run_query


@pytest.fixture
def running_id(node):
    """The id of a run that has saved a checkpoint and is far from its end."""
    model_id = submit_job(node, make_endless_job())
    wait_for_checkpoint(node, model_id)
    yield model_id
    node.http.delete(f"/models/{model_id}")


def test_a_long_run_is_queued_and_matches_an_uninterrupted_run(node):
    response = node.http.post("/train?wait=0", json=make_short_job())
    assert (response.status_code, response.json()["state"]) == (202, "queued")
    assert response.headers["location"] == f"/models/{response.json()['id']}"
    assert_matches_uninterrupted_run(node, response.json()["id"], make_short_job())


def test_a_long_epoch_runs_on_a_worker(node):
    body = make_noisy_body(row_count=3000, class_count=500, max_epochs=2, multiclass="argmax")
    model = node.train(wait=0, **body)
    assert model["progress"] == {"epoch": 0, "max_epochs": 2, "updates": 0, "mistakes": None}
    assert_matches_uninterrupted_run(node, model["id"], body)


def test_progress_increases_while_a_job_is_running(node, running_id):
    before = get_model(node, running_id)
    wait_for_checkpoint(node, running_id)
    after = get_model(node, running_id)
    assert (before["state"], before["status"], before["weights"]) == ("running", None, None)
    assert after["progress"]["updates"] > before["progress"]["updates"]
    assert node.http.post("/predict", json={"model": running_id, "X": [0] * 20}).status_code == 409


def test_cancelling_releases_waiting_requests_and_the_worker(node, running_id):
    with ThreadPoolExecutor() as executor:
        waiter = executor.submit(get_model, node, running_id, wait=60)
        assert node.http.post(f"/models/{running_id}/cancel").json()["state"] == "cancelled"
        assert waiter.result(30)["state"] == "cancelled"
    assert node.train(**make_short_job())["state"] == "finished"
    assert node.http.post(f"/models/{running_id}/cancel").json()["state"] == "cancelled"
    assert find_tables_referencing(node.database_url, running_id) == {"models", "training_rows"}


def test_deleting_a_run_in_progress_leaves_nothing_in_any_table(node, running_id):
    tables = find_tables_referencing(node.database_url, running_id)
    assert tables >= {"runs", "segments", "workflow_status"}
    assert node.http.delete(f"/models/{running_id}").status_code == 204
    assert find_tables_referencing(node.database_url, running_id) == set()
    assert node.train(**make_short_job())["state"] == "finished"  # So the worker has released it.
    assert find_tables_referencing(node.database_url, running_id) == set()


def test_dbos_keeps_no_rows_of_a_finished_run(node):
    model_id = node.train(**make_short_job())["id"]
    expected_tables = {"models", "training_rows", "segments"}
    wait_until(lambda: find_tables_referencing(node.database_url, model_id) == expected_tables)
    node.http.delete(f"/models/{model_id}")
    assert find_tables_referencing(node.database_url, model_id) == set()


def test_a_job_is_stored_without_pickle(node, running_id):
    jobs = read_all_tables(node.database_url)["workflow_status"]
    assert {job.serialization for job in jobs if running_id in job[0]} == {"portable_json"}
    sql = "SELECT checkpoint FROM runs WHERE model_id = :id"
    [(checkpoint,)] = run_query(node.database_url, sql, id=running_id)
    assert checkpoint.startswith(b"PK") and b"'|O'" not in checkpoint  # A zip, no object arrays.


@pytest.mark.parametrize("body", [AND, make_short_job()], ids=["short", "long"])
def test_concurrent_requests_with_one_idempotency_key_create_one_model(node, body):
    name = f"repeated-{len(body['X'])}"
    headers = {"Idempotency-Key": name}
    with ThreadPoolExecutor(16) as executor:
        models = list(executor.map(lambda _: node.train(headers, name=name, **body), range(16)))
    assert models[0]["state"] == "finished" and models == [models[0]] * 16
    assert node.http.get("/models", params={"name": name}).json()["items"] == models[:1]
    assert node.http.post("/train", json=body, headers=headers).status_code == 409
    assert node.train(name=name, **AND)["version"] == 2


def test_a_run_over_max_run_seconds_fails_and_names_the_limit(database_url, tmp_path):
    with ForkedNode(database_url, tmp_path, max_run_seconds=3) as node:
        model = wait_for_terminal_state(node, submit_job(node, make_endless_job()))
        assert model["state"] == "failed" and "PERCEPTRON_MAX_RUN_SECONDS" in model["error"]
        assert node.train(**make_short_job())["state"] == "finished"


def test_a_space_rejects_jobs_exactly_at_max_waiting_runs(database_url, tmp_path):
    with ForkedNode(
        database_url, tmp_path, max_waiting_runs=3, train_workers=0, web_workers=2
    ) as node:
        full_key, other_key = node.create_key(space="full"), node.create_key(space="other")

        def post_job(headers):
            return node.http.post("/train?wait=0", json=make_endless_job(), headers=headers)

        with ThreadPoolExecutor(10) as executor:
            responses = sorted(
                executor.map(post_job, [full_key] * 10), key=lambda response: response.status_code
            )
        assert [response.status_code for response in responses] == [202] * 3 + [429] * 7
        assert "PERCEPTRON_MAX_WAITING_RUNS" in responses[-1].text
        assert responses[-1].headers["retry-after"]
        assert len(node.http.get("/models", headers=full_key).json()["items"]) == 3
        assert post_job(other_key).status_code == 202
        node.http.post(responses[0].headers["location"] + "/cancel", headers=full_key)
        assert post_job(full_key).status_code == 202


def test_one_spaces_long_runs_do_not_starve_anothers(database_url, tmp_path):
    with ForkedNode(database_url, tmp_path) as node:
        busy_key, other_key = node.create_key(space="busy"), node.create_key(space="other")
        body = make_endless_job()
        for _ in range(20):
            submit_job(node, body, busy_key)
        wait_until(lambda: list_claimed_runs(node))
        model_id = submit_job(node, make_short_job(), other_key)
        [(attempts_before,)] = run_query(database_url, "SELECT sum(turn - 1) FROM runs")
        assert wait_for_terminal_state(node, model_id, other_key)["state"] == "finished"
        [(attempts_after,)] = run_query(database_url, "SELECT sum(turn - 1) FROM runs")
        assert attempts_after - attempts_before < 10  # A FIFO queue would make it 20.
