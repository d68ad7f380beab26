"""The state of queued and running jobs: their checkpoints, attempts and queue priorities."""

import time
from collections.abc import Collection
from typing import Any, NamedTuple

import sqlalchemy as sa

from service.common import ConflictError, Limits, TooManyRequestsError
from service.store import records, refs
from service.store.database import Database, acquire_lock
from service.store.models import describe_active_version, invalidate_name, lock_record
from service.store.schema import models, runs, segments, select_columns

_RESULT_COLUMNS = "state", "status", "ended_at", "size", "metrics", "weights", "exact_weights"


class Attempt(NamedTuple):
    """A job's time slice on one worker. `number` is its fencing token."""

    model_id: str
    number: int


class Checkpoint(NamedTuple):
    content: bytes
    seconds: float  # The job's running time so far.


class StaleAttemptError(Exception):
    """The job has been cancelled, deleted or requeued."""


def _compute_priority(connection: sa.Connection, space: str) -> int:
    """After the space's own jobs, but no earlier than the queue's head: round-robin by space."""
    last, first = sa.func.max(runs.c.priority), sa.func.min(runs.c.priority)
    # With an empty queue, the head is where the running jobs will rejoin it.
    head = sa.func.coalesce(first.filter(~runs.c.is_claimed), last, 0)
    own_last = sa.func.coalesce(last.filter(runs.c.space == space), 0)
    return int(max(connection.execute(sa.select(head, own_last + 1)).one()))


def insert_run(
    connection: sa.Connection, record: records.ModelRecord, checkpoint: Checkpoint, limits: Limits
) -> tuple[Attempt, int]:
    """Returns the first attempt and its priority."""
    acquire_lock(connection, f"runs {record.space}")
    run_count = connection.scalar(sa.select(sa.func.count()).where(runs.c.space == record.space))
    if (run_count or 0) >= limits.max_waiting_runs:
        limit = limits.describe_limit("max_waiting_runs")
        raise TooManyRequestsError(f"This space is at {limit}. Wait, or cancel some.")
    row = {
        "model_id": record.id,
        "space": record.space,
        "attempt": 1,
        "priority": (priority := _compute_priority(connection, record.space)),
        "is_claimed": False,
        "crash_count": 0,
        "checkpoint": checkpoint.content,
        "seconds": checkpoint.seconds,
    }
    connection.execute(runs.insert(), row)
    return Attempt(record.id, 1), priority


def lock_run(connection: sa.Connection, attempt: Attempt, *extra_columns: str) -> Any:
    """Locks the job until the commit. Raises `StaleAttemptError` unless `attempt` is current."""
    connection.execute(sa.select(models.c.id).filter_by(id=attempt.model_id).with_for_update())
    query = select_columns(runs.c["space", "is_claimed", "crash_count", *extra_columns]).filter_by(
        model_id=attempt.model_id, attempt=attempt.number
    )
    if (row := connection.execute(query).first()) is None:
        raise StaleAttemptError
    return row


def _update_run(connection: sa.Connection, model_id: str, **values: Any) -> None:
    connection.execute(runs.update().filter_by(model_id=model_id).values(values))


def _update_model(connection: sa.Connection, model_id: str, **values: Any) -> None:
    connection.execute(models.update().filter_by(id=model_id).values(values))


def claim_run(database: Database, attempt: Attempt) -> tuple[records.ModelRecord, Checkpoint]:
    with database.begin_write() as connection:
        row = lock_run(connection, attempt, "checkpoint", "seconds")
        if row.is_claimed:
            raise StaleAttemptError
        _update_run(connection, attempt.model_id, is_claimed=True)
        _update_model(connection, attempt.model_id, state="running")
        record = lock_record(connection, row.space, attempt.model_id)
    return record, Checkpoint(row.checkpoint, row.seconds)


# The next four functions require the caller to hold the job's lock.


def save_checkpoint(
    connection: sa.Connection, model_id: str, checkpoint: Checkpoint, progress: dict[str, Any]
) -> None:
    content, seconds = checkpoint
    _update_run(connection, model_id, checkpoint=content, seconds=seconds, crash_count=0)
    _update_model(connection, model_id, metrics={"progress": progress})


def create_next_attempt(
    connection: sa.Connection, attempt: Attempt, space: str, crash_count: int
) -> tuple[Attempt, int]:
    """Moves the job behind its space's others. Returns the new attempt and its priority."""
    model_id, number = attempt.model_id, attempt.number + 1
    priority = _compute_priority(connection, space)
    values = {"attempt": number, "priority": priority, "crash_count": crash_count}
    _update_run(connection, model_id, **values, is_claimed=False)
    return Attempt(model_id, number), priority


def finish_run(connection: sa.Connection, record: records.ModelRecord) -> None:
    _update_model(connection, record.id, **{key: getattr(record, key) for key in _RESULT_COLUMNS})
    connection.execute(runs.delete().filter_by(model_id=record.id))
    invalidate_name(connection, record)


def abort_run(connection: sa.Connection, model_id: str, state: str, error: str = "") -> None:
    """Ends the job without a result."""
    _update_model(
        connection,
        model_id,
        state=state,
        ended_at=time.time(),
        metrics={"error": error} if error else {},
    )
    for table in (runs, segments):
        connection.execute(table.delete().filter_by(model_id=model_id))


def cancel_run(database: Database, space: str, ref: str) -> records.ModelRecord:
    with database.begin_write() as connection:
        record = lock_record(connection, space, ref)
        if record.state in records.ACTIVE_STATES:
            abort_run(connection, record.id, "cancelled")
        elif record.state != "cancelled":
            hint = describe_active_version(connection, space, refs.Ref.from_text(ref))
            hint = hint or "It cannot be cancelled."
            raise ConflictError(f"This run has already {record.state}. {hint}")
        return lock_record(connection, space, record.id)


def count_queued(database: Database) -> int:
    with database.begin_read() as connection:
        return connection.scalar(sa.select(sa.func.count()).where(~runs.c.is_claimed)) or 0


def filter_active(database: Database, ids: Collection[str]) -> set[str]:
    with database.begin_read() as connection:
        return set(connection.scalars(sa.select(runs.c.model_id).where(runs.c.model_id.in_(ids))))
