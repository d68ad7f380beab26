"""Scenarios in which processes die: no accepted run may be lost, duplicated or changed."""

import http.client
import os
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from tests.fault_injection.environment import JsonConnection
from tests.jobs import workload
from tests.servers import wait_until
from tests.store.inspection import run_query

_VARIANTS = [
    {},
    {"keep": "best"},
    {"keep": "average", "learning_rate": 0.1},
    {"order": "shuffle", "seed": 5},
    {"arithmetic": "float64", "learning_rate": 0.3, "tie": "mistake"},
    {"standardize": True},
    {"class_count": 3, "multiclass": "argmax"},
    {"include": ["updates_per_row"]},
]


class RetryingClient:
    """Submits runs with idempotency keys until they are accepted, and records them."""

    def __init__(self, node, environment):
        self._node, self._rng = node, environment.rng
        # The short form's nodes save checkpoints five times as often.
        self._long_run_epochs = environment.select_value(full=150_000, short=30_000)
        self._accepted = {}
        self.retry_counts = Counter()

    def generate_bodies(self, count):
        """Some finish in the request, most on a worker, and a few after several checkpoints."""
        for epochs in self._rng.choices([20, 8_000, self._long_run_epochs], [25, 70, 5], k=count):
            seed, options = self._rng.getrandbits(48), self._rng.choice(_VARIANTS)
            yield workload.make_noisy_body(
                seed, 400, 10, max_epochs=epochs, name=f"run-{seed}", **options
            )

    def submit_run(self, body):
        self._accepted[body["name"]] = wait_until(lambda: self._try_submit(body), 240), body

    def _try_submit(self, body):
        try:
            with JsonConnection(self._node) as connection:
                headers = {"Idempotency-Key": body["name"]}
                status, model = connection.fetch_json("POST", "/train?wait=0.2", body, headers)
        except OSError, http.client.HTTPException:
            status = "disconnected"
        if status in (201, 202):
            return model["id"]
        assert status in (503, "disconnected"), model
        self.retry_counts[status] += 1
        return None

    def verify_runs(self):
        """Return the number of runs."""
        stored = run_query(self._node.database_url, "SELECT id, name, version FROM models")
        accepted = [(model_id, name, 1) for name, (model_id, _) in self._accepted.items()]
        assert sorted(stored) == sorted(accepted)
        for model_id, body in self._accepted.values():
            workload.assert_matches_uninterrupted_run(self._node, model_id, body)
        return len(stored)


def _kill_target(node, target, rng):
    if target == "tree":
        node.kill()
        node.start()
        return
    fraction = rng.random()
    pids = wait_until(lambda: node.get_pids(target))
    with suppress(ProcessLookupError):
        os.kill(pids[int(fraction * len(pids))], signal.SIGKILL)


def run_process_kills(environment):
    select_value, rng = environment.select_value, environment.rng
    targets = ["worker", "web", "tree", "worker", "worker"] * select_value(full=10, short=1)
    rng.shuffle(targets)
    runs_per_kill, mid_run_kill_count = select_value(full=10, short=4), 0
    node = environment.create_node(
        web_workers=2, train_workers=2, worker_timeout_seconds=select_value(full=10, short=2)
    )

    def is_backlog_short():
        return len(run_query(node.database_url, "SELECT 1 FROM runs")) <= runs_per_kill

    with node, ThreadPoolExecutor(runs_per_kill) as executor:
        client = RetryingClient(node, environment)
        for target in targets:
            results = executor.map(client.submit_run, list(client.generate_bodies(runs_per_kill)))
            time.sleep(rng.uniform(0, 0.3))
            mid_run_kill_count += bool(workload.list_claimed_runs(node))
            _kill_target(node, target, rng)
            list(results)
            wait_until(is_backlog_short, 240)
        node.wait_until_ready()
        run_count = client.verify_runs()
    assert run_count == runs_per_kill * len(targets)
    environment.record_measurement("runs intact", run_count)
    environment.record_measurement("kills", dict(Counter(targets)))
    environment.record_measurement("kills during a run", mid_run_kill_count)
    environment.record_measurement("retries", dict(client.retry_counts))


def run_failover(environment):
    cpu_seconds = environment.select_value(full=3, short=1.5)
    body = workload.make_long_job(environment.rng.getrandbits(32), cpu_seconds)
    settings = {"worker_timeout_seconds": environment.select_value(full=10, short=2)}
    with (
        environment.create_node(**settings) as primary,
        environment.create_node(**settings) as standby,
    ):
        # Either could claim the run, so the standby's worker is suspended until the primary has.
        [standby_pid] = standby.get_pids("worker")
        os.kill(standby_pid, signal.SIGSTOP)
        model_id = workload.submit_job(primary, body)
        saved_epoch = workload.wait_for_checkpoint(standby, model_id)
        primary.kill()
        kill_time = time.monotonic()
        os.kill(standby_pid, signal.SIGCONT)
        assert workload.wait_for_checkpoint(standby, model_id) > saved_epoch
        elapsed = time.monotonic() - kill_time
        environment.record_measurement("seconds to the next checkpoint", elapsed)
        workload.wait_for_terminal_state(standby, model_id)
        environment.check_time_bound("seconds to the run's end", time.monotonic() - kill_time, 30)
        workload.assert_matches_uninterrupted_run(standby, model_id, body)


def run_database_restart(environment):
    select_value = environment.select_value
    node = environment.create_node(web_workers=2, train_workers=2)
    with node, ThreadPoolExecutor(8) as executor:
        client = RetryingClient(node, environment)
        for mode in select_value(full=["immediate", "fast", "immediate"], short=["immediate"]):
            bodies = list(client.generate_bodies(select_value(full=60, short=30)))
            futures = [executor.submit(client.submit_run, body) for body in bodies[:-1]]
            futures[4].result()
            previous_count = client.retry_counts[503]
            environment.postgres.stop(mode)
            # However slow the stop was, one submission meets the outage.
            futures.append(executor.submit(client.submit_run, bodies[-1]))
            wait_until(lambda: node.http.get("/health/ready").status_code == 503)
            wait_until(lambda previous=previous_count: client.retry_counts[503] > previous)
            time.sleep(select_value(full=5, short=1))  # The length of the outage.
            environment.postgres.start()
            start_time = time.monotonic()
            node.wait_until_ready()
            elapsed = time.monotonic() - start_time
            environment.check_time_bound(f"seconds to readiness after a stop ({mode})", elapsed, 5)
            for future in futures:
                future.result()
        assert set(client.retry_counts) == {503}
        environment.record_measurement("runs intact", client.verify_runs())
        environment.record_measurement("503s", client.retry_counts[503])
