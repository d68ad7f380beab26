"""Scenarios with many concurrent clients."""

import os
import random
import select
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np

from tests.fault_injection.environment import JsonConnection
from tests.jobs import workload
from tests.problems import AND
from tests.servers import wait_until
from tests.store.inspection import read_all_tables

CLIENT_COUNT = 200
CORE_COUNT = len(os.sched_getaffinity(0))


def _train_predict_delete(node, seed, deadline):
    """Repeat until `deadline`, and at least once. Return the latency of each request."""
    rng, latencies = random.Random(seed), []
    job = workload.make_noisy_body(seed, 200, 2, max_epochs=20_000, order="shuffle")
    with JsonConnection(node) as connection:

        def expect_status(statuses, *request):
            start_time = time.monotonic()
            status, document = connection.fetch_json(*request)
            latencies.append(time.monotonic() - start_time)
            assert status in statuses, (request[:2], status, document)
            return document

        while not latencies or time.monotonic() < deadline:
            if rng.random() < 0.1:  # Deleted while it is queued, running or finishing.
                model_id = expect_status((201, 202), "POST", "/train?wait=0.1", job)["id"]
            else:
                body = AND | {"name": rng.choice([None, "shared", f"own-{seed}"])}
                model_id = expect_status((201,), "POST", "/train", body)["id"]
                for _ in range(3):
                    body = {"model": model_id, "X": AND["X"]}
                    document = expect_status((200,), "POST", "/predict", body)
                    assert document["predictions"] == AND["y"]
            expect_status((204,), "DELETE", f"/models/{model_id}")
            expect_status((404,), "POST", "/predict", {"model": model_id, "X": AND["X"]})
    return latencies


def run_concurrent_clients(environment):
    # Even the short form has several times more clients than database connections.
    client_count = environment.select_value(full=CLIENT_COUNT, short=80)
    seeds = [environment.rng.getrandbits(32) for _ in range(client_count)]
    node = environment.create_node(web_workers=2, train_workers=2)
    with node, ThreadPoolExecutor(client_count) as executor:
        deadline = time.monotonic() + environment.select_value(full=60, short=1)
        results = executor.map(lambda seed: _train_predict_delete(node, seed, deadline), seeds)
        latencies = np.concatenate(list(results))
        tables = read_all_tables(node.database_url)
        for name in ("models", "training_rows", "segments", "runs", "workflow_status"):
            assert tables[name] == [], name
        assert "database is locked" not in node.log_file.read_text()
        warnings = [entry for entry in node.read_log() if entry["level"] != "info"]
        assert not warnings, warnings[:3]
    environment.record_measurement("requests, all with the expected response", len(latencies))
    environment.record_measurement("median seconds", float(np.median(latencies)))
    environment.record_measurement("max seconds", float(latencies.max()))


def _measure_prediction_p99(node, model_id, request_count):
    latencies, body = [], {"model": model_id, "X": [1, 1]}
    with JsonConnection(node) as connection:
        for _ in range(request_count):
            time.sleep(0.001)
            start_time = time.perf_counter()
            _, document = connection.fetch_json("POST", "/predict", body)
            latencies.append(time.perf_counter() - start_time)
            assert document["predictions"] == [1]
    return float(np.percentile(latencies[request_count // 10 :], 99))


def run_long_polling(environment):
    request_count = environment.select_value(full=10_000, short=100)
    # An empty setting means its default. The short form shares the CPU with other tests.
    niceness = environment.select_value(full="", short=0)
    node = environment.create_node(
        web_workers=CORE_COUNT, train_workers=CORE_COUNT, train_niceness=niceness
    )
    with node, ExitStack() as stack:
        model_id = node.train(**AND)["id"]
        idle_p99 = _measure_prediction_p99(node, model_id, request_count)
        job_ids = [
            workload.submit_job(node, workload.make_endless_job(seed)) for seed in range(CORE_COUNT)
        ]
        wait_until(lambda: len(workload.list_claimed_runs(node)) == CORE_COUNT)
        connections = [stack.enter_context(JsonConnection(node)) for _ in range(CLIENT_COUNT)]
        for index, connection in enumerate(connections):
            connection.request("GET", f"/models/{job_ids[index % CORE_COUNT]}?wait=60")
        busy_p99 = _measure_prediction_p99(node, model_id, request_count)
        assert len(workload.list_claimed_runs(node)) == CORE_COUNT
        assert select.select([connection.sock for connection in connections], [], [], 0)[0] == []
        for job_id in job_ids:
            node.http.post(f"/models/{job_id}/cancel")
        states = {connection.read_response()[1]["state"] for connection in connections}
        assert states == {"cancelled"}
    environment.record_measurement("idle p99, ms", idle_p99 * 1000)
    environment.record_measurement("busy p99, ms", busy_p99 * 1000)
    environment.check_time_bound("busy p99 / idle p99", busy_p99 / idle_p99, 3)
