"""Inserts, finds, lists and deletes models."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, batched
from typing import Any

import sqlalchemy as sa

from service.common import ConflictError
from service.store.cache import publish_invalidation, wait_for_lease_expiry
from service.store.database import Database, acquire_lock, upsert_row
from service.store.records import ACTIVE_STATES, ModelRecord
from service.store.refs import Ref, format_topic
from service.store.schema import aliases, models, names, select_columns

# How long after a version finishes some cache may, with skewed clocks, still hold the previous one.
_MAX_CLOCK_SKEW_SECONDS = 2
_PRUNE_BATCH_SIZE = 50
_IS_LIVE = models.c.state.not_in(("failed", "cancelled"))  # Finished, or may yet finish.
_INSERT_MODEL, _SELECT_RECORDS = models.insert(), select_columns(models.c)


def find_duplicate(connection: sa.Connection, record: ModelRecord) -> ModelRecord | None:
    """The model that an earlier request with the same idempotency key stored."""
    if record.idempotency_key is None:
        return None
    acquire_lock(connection, f"key {record.space} {record.idempotency_key}")
    row = connection.execute(
        _SELECT_RECORDS.filter_by(space=record.space, idempotency_key=record.idempotency_key)
    ).first()
    if row and row.request_digest != record.request_digest:
        raise ConflictError("This Idempotency-Key was used for another request. Use a new one.")
    return ModelRecord(**row._mapping) if row else None


def assign_version(connection: sa.Connection, record: ModelRecord) -> ModelRecord:
    """The record with its name's next version, if it has a name, locked until the commit."""
    if record.name is None:
        return record
    counter = upsert_row(
        connection,
        names,
        {"space": record.space, "name": record.name, "last_version": 1},
        last_version=names.c.last_version + 1,
    )
    return replace(record, version=counter.last_version)


def insert_model(connection: sa.Connection, record: ModelRecord) -> None:
    """Call `assign_version` before it, and `invalidate_name` last in the transaction."""
    connection.execute(_INSERT_MODEL, vars(record))


def find_later_version(connection: sa.Connection, record: ModelRecord) -> Any:
    """The `version` and `state` of a later version that is finished or active, or None."""
    query = sa.select(*models.c["version", "state"]).filter_by(space=record.space, name=record.name)
    return connection.execute(query.where(models.c.version > record.version, _IS_LIVE)).first()


def _is_replacement(record: ModelRecord) -> bool:
    return record.state == "finished" and (record.version or 0) > 1


def invalidate_name(connection: sa.Connection, record: ModelRecord) -> None:
    if record.name and _is_replacement(record):
        publish_invalidation(connection, format_topic(record.space, record.name))


def wait_until_visible(records: Sequence[ModelRecord]) -> None:
    """Call before responding, so that a caller who sees a version finished can use its name."""
    cutoff = time.time() - _MAX_CLOCK_SKEW_SECONDS
    if any(_is_replacement(record) and (record.ended_at or 0) > cutoff for record in records):
        wait_for_lease_expiry()


def _select_row(connection: sa.Connection, query: sa.Select[Any], space: str, ref: Ref) -> Any:
    query = query.where(ref.build_condition(space))
    if ref.is_bare_name:
        # Not a test of `state`, so that the planner scans the name's versions, not all models.
        query = (
            query.where(models.c.weights.is_not(None)).order_by(models.c.version.desc()).limit(1)
        )
    if (row := connection.execute(query).first()) is None:
        raise ref.build_not_found_error(describe_active_version(connection, space, ref))
    return row


def describe_active_version(connection: sa.Connection, space: str, ref: Ref) -> str | None:
    """A hint for a caller whose bare name may have meant a version that is still training."""
    if not ref.is_bare_name:
        return None
    version = connection.scalar(
        sa.select(sa.func.max(models.c.version))
        .where(ref.build_condition(space))
        .filter_by(weights=None, ended_at=None)
    )
    return version and f"{ref.text}:{version} is still in training; use that reference."


def find_record(database: Database, space: str, ref: str) -> ModelRecord:
    with database.begin_read() as connection:
        row = _select_row(connection, _SELECT_RECORDS, space, Ref.from_text(ref))
    return ModelRecord(**row._mapping)


def lock_record(connection: sa.Connection, space: str, ref: str) -> ModelRecord:
    """Every write locks its model before any other row, so that none can deadlock."""
    query = _SELECT_RECORDS.with_for_update(of=models)
    return ModelRecord(**_select_row(connection, query, space, Ref.from_text(ref))._mapping)


def find_serving_row(database: Database, space: str, ref: Ref) -> Any:
    columns = "id", "name", "version", "state", "inputs", "scaler", "weights", "exact_weights"
    with database.begin_read() as connection:
        return _select_row(connection, sa.select(*models.c[columns]), space, ref)


def list_finished_versions(database: Database, space: str, name: str) -> Sequence[int]:
    query = sa.select(models.c.version).filter_by(space=space, name=name)
    with database.begin_read() as connection:
        return connection.scalars(
            query.where(models.c.weights.is_not(None)).order_by(models.c.version)
        ).all()


def find_column_names(connection: sa.Connection, space: str, name: str) -> list[str]:
    """Of the newest version that has column names, and is finished or active. Else empty."""
    has_names = ~sa.type_coerce(models.c.inputs, sa.Text).contains('"feature_names":null')
    query = sa.select(models.c.inputs).filter_by(space=space, name=name).where(_IS_LIVE, has_names)
    inputs = connection.scalar(query.order_by(models.c.version.desc()).limit(1))
    return inputs["feature_names"] if inputs else []


def list_records(
    database: Database,
    space: str,
    filters: dict[str, str],
    after: str | None,
    limit: int,
    max_size: int,
) -> tuple[list[ModelRecord], str | None]:
    """A page, newest first, and the id that the next page starts after.

    The page is shortened so that its models' `size` adds up to at most `max_size`.
    """
    query = sa.select(models.c.id, models.c.size).filter_by(space=space, **filters)
    # These conditions are implied, and let the planner use the index on state and status.
    if "status" in filters:
        query = query.filter_by(state="finished")
    elif filters.get("state", "finished") != "finished":
        query = query.filter_by(status=None)
    if after:
        query = query.where(models.c.id < after)
    order = models.c.id.desc()
    with database.begin_read() as connection:
        matches = connection.execute(query.order_by(order).limit(limit + 1)).all()
        count = sum(total <= max_size for total in accumulate(row.size for row in matches[:limit]))
        ids = [row.id for row in matches[: max(count, 1)]]
        rows = connection.execute(_SELECT_RECORDS.where(models.c.id.in_(ids)).order_by(order))
        records = [ModelRecord(**row._mapping) for row in rows]
    return records, ids[-1] if len(matches) > len(ids) else None


def delete_model(database: Database, space: str, text: str) -> str:
    """Also deletes the model's rows, trace and job. Returns its id."""
    ref = Ref.from_text(text)
    query = sa.select(models.c.id, models.c.name).where(ref.build_condition(space)).limit(2)
    with database.begin_write() as connection:
        if not (matches := connection.execute(query.with_for_update(of=models)).all()):
            raise ref.build_not_found_error()
        if len(matches) > 1:
            raise ConflictError(f"{text} has several versions. Name one, as in {text}:1.")
        model_id, name = matches[0]
        if alias := connection.scalar(sa.select(aliases.c.alias).filter_by(model_id=model_id)):
            raise ConflictError(
                f"{name}@{alias} points at this model. Move or remove that alias first."
            )
        connection.execute(models.delete().filter_by(id=model_id))
        publish_invalidation(
            connection, *(format_topic(space, key) for key in (model_id, name) if key)
        )
    wait_for_lease_expiry()
    return model_id


def prune_models(
    database: Database, space: str, before: float, dry_run: bool
) -> Iterator[Sequence[str]]:
    """Deletes unnamed, inactive models in short transactions. Yields each batch's ids."""
    query = (
        sa.select(models.c.id)
        .filter_by(space=space, name=None)
        .where(models.c.created_at < before, models.c.state.not_in(ACTIVE_STATES))
    )
    with database.begin_read() as connection:
        ids = connection.scalars(query.order_by(models.c.id)).all()
    for batch in batched(ids, _PRUNE_BATCH_SIZE, strict=False):
        if not dry_run:
            with database.begin_write() as connection:
                connection.execute(models.delete().where(models.c.id.in_(batch)))
                publish_invalidation(connection, *(format_topic(space, key) for key in batch))
        yield batch
    wait_for_lease_expiry()


def count_runs(database: Database) -> Counter[str]:
    """Stored runs in all spaces: finished ones by status, the others by state."""
    grouping = models.c["space", "state", "status"]
    totals = Counter[str]()
    with database.begin_read() as connection:
        for row in connection.execute(sa.select(*grouping, sa.func.count()).group_by(*grouping)):
            totals[row.status or row.state] += row[-1]
    return totals
