"""Runs that last long enough to be interrupted, and the result of an uninterrupted one."""

import json
import time
from functools import cache, lru_cache

import numpy as np

from service.evaluation.summary import summarize_run
from service.learning.trainer import Trainer
from service.store import models, training_data
from tests.problems import create_problem
from tests.servers import wait_until
from tests.store.inspection import open_database, run_query

ACTIVE_STATES = ("queued", "running")


def make_noisy_body(data_seed=0, row_count=2000, feature_count=20, class_count=2, **options):
    """Return a /train body with random labels, which neither converges nor cycles."""
    rng = np.random.default_rng(data_seed)
    X = rng.normal(size=(row_count, feature_count)).round(3)
    y = rng.permutation(np.arange(row_count) % class_count)
    return {"X": X.tolist(), "y": y.tolist(), **options}


def make_short_job(data_seed=0, **options):
    """Too long to finish within the request, but done in a fraction of a second."""
    return make_noisy_body(data_seed, max_epochs=3_000, **options)


@cache
def _measure_epochs_per_second(keep, order):
    trainer = Trainer(
        create_problem(**make_noisy_body(max_epochs=1_000_000, keep=keep, order=order))
    )
    trainer.train(0)  # Loads the kernel.
    start_time = time.thread_time()
    while time.thread_time() - start_time < 0.1:
        trainer.train(0)
    return trainer.epoch / (time.thread_time() - start_time)


def make_long_job(data_seed=0, cpu_seconds=1.5, keep="last", order=None, **options):
    """Takes about `cpu_seconds` on this machine, so it saves several checkpoints."""
    epochs = int(cpu_seconds * _measure_epochs_per_second(keep, order))
    return make_noisy_body(data_seed, max_epochs=epochs, keep=keep, order=order, **options)


def make_endless_job(data_seed=0, **options):
    """Takes longer than any test."""
    order = [*range(200)] * 100
    return make_noisy_body(data_seed, row_count=200, max_epochs=1_000_000, order=order, **options)


def submit_job(node, body, headers=None):
    return node.train(headers, wait=0, **body)["id"]


def get_model(node, model_id, headers=None, wait=0):
    response = node.http.get(f"/models/{model_id}", params={"wait": wait}, headers=headers)
    assert response.status_code == 200, response.text
    return response.json()


def wait_for_terminal_state(node, model_id, headers=None):
    def get_terminal_model():
        model = get_model(node, model_id, headers, wait=30)
        return model["state"] not in ACTIVE_STATES and model

    return wait_until(get_terminal_model, 240)


def get_epoch(node, model_id, headers=None):
    return get_model(node, model_id, headers)["progress"]["epoch"]


def wait_for_checkpoint(node, model_id, headers=None):
    """Return the epoch of the run's next checkpoint."""
    previous = get_epoch(node, model_id, headers)
    return wait_until(lambda: (epoch := get_epoch(node, model_id, headers)) > previous and epoch)


def list_claimed_runs(node):
    """Return the model id and attempt number of each run that a worker has claimed."""
    return run_query(node.database_url, "SELECT model_id, turn FROM runs WHERE active")


@lru_cache(maxsize=8)
def _train_uninterrupted(body_json):
    """Return the run and its summary. Cached, because several tests submit the same body."""
    body = json.loads(body_json)
    options = {name: value for name, value in body.items() if name not in ("name", "include")}
    trainer = Trainer(create_problem(**options), count_row_updates="include" in body)
    trainer.train()
    return trainer, summarize_run(trainer, trainer.get_result(), 0)


def assert_matches_uninterrupted_run(node, model_id, body):
    """The stored weights, metrics, rows and trace must be bit-identical."""
    trainer, summary = _train_uninterrupted(json.dumps(body))
    model = wait_for_terminal_state(node, model_id)
    assert (model["state"], model["status"]) == ("finished", summary.status), model
    expected_metrics = summary.metrics | {"train_seconds": model["train_seconds"]}
    assert {name: model[name] for name in expected_metrics} == expected_metrics
    vectors = np.column_stack((np.atleast_2d(model["weights"]), np.atleast_1d(model["bias"])))
    assert vectors.astype(float).tobytes() == summary.model.weights.tobytes()
    with open_database(node.database_url) as database:
        record = models.find_record(database, "default", model_id)
        problem = training_data.load_problem(database, record)
        trace = training_data.load_trace(database, record, problem)
    assert problem.dataset.X.tobytes() == trainer.problem.dataset.X.tobytes()
    assert np.array_equal(problem.dataset.targets, trainer.problem.dataset.targets)
    assert np.array_equal(trace.mistake_counts, trainer.trace.mistake_counts)
    assert _serialize_snapshots(trace) == _serialize_snapshots(trainer.trace)


def _serialize_snapshots(trace):
    return {epoch: weights.tobytes() for epoch, weights in trace.snapshots.items()}
