"""The order in which queued runs are scheduled."""

from service.common.limits import Limits
from service.store import models, runs, schema
from service.store.records import ModelMetadata, ModelRecord
from tests.problems import XOR, create_problem


def add_runs(database, space, count=1):
    metadata, problem = ModelMetadata(space=space, name=None, options={}), create_problem(**XOR)
    for _ in range(count):
        with database.begin_write() as connection:
            record = ModelRecord.from_problem(metadata, problem)
            models.insert_model(connection, record)
            runs.insert_run(connection, record, runs.Checkpoint(b"", 0), Limits())


def run_attempts(database, count, during_attempt=lambda: None):
    """Return the space of each attempt of one worker. DBOS dequeues the lowest priority value."""
    spaces, columns = "", schema.runs.c
    for _ in range(count):
        with database.begin_read() as connection:
            query = schema.select_columns(columns).order_by(columns.priority, columns.model_id)
            row = connection.execute(query).first()
        attempt = runs.Attempt(row.model_id, row.attempt)
        runs.claim_run(database, attempt)
        during_attempt()
        with database.begin_write() as connection:
            runs.create_next_attempt(connection, attempt, row.space, 0)
        spaces += row.space
    return spaces


def test_spaces_get_equal_attempts_regardless_of_their_run_counts(database):
    for space, count in {"a": 20, "b": 1, "c": 3}.items():
        add_runs(database, space, count)
    spaces = run_attempts(database, 30)
    assert [spaces.count(space) for space in "abc"] == [10, 10, 10]


def test_a_burst_of_new_runs_does_not_overtake_an_old_one(database):
    add_runs(database, "a")
    run_attempts(database, 20)
    run_attempts(database, 1, during_attempt=lambda: add_runs(database, "b", 20))
    assert run_attempts(database, 10).count("a") >= 4
