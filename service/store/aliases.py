"""Aliases: movable pointers from `name@alias` to one version."""

from typing import Any

import sqlalchemy as sa

from service.common import ConflictError, NotFoundError
from service.store import cache, records, refs
from service.store.database import Database, upsert_row
from service.store.models import find_record, lock_record
from service.store.schema import aliases, models


def _require_name(record: records.ModelRecord) -> str:
    if record.name is None:
        raise ConflictError("Only a named model can have an alias. Train it with a `name`.")
    return record.name


def set_alias(database: Database, space: str, ref: str, alias: str) -> records.ModelRecord:
    with database.begin_write() as connection:
        record = lock_record(connection, space, ref)
        name = _require_name(record)
        records.check_finished(record.state)
        upsert_row(
            connection,
            aliases,
            {"space": space, "name": name, "alias": alias, "model_id": record.id},
            model_id=record.id,
        )
        cache.publish_invalidation(connection, refs.format_topic(space, name))
    cache.wait_for_lease_expiry()
    return record


def remove_alias(database: Database, space: str, ref: str, alias: str) -> None:
    name = _require_name(find_record(database, space, ref))
    with database.begin_write() as connection:
        delete = aliases.delete().filter_by(space=space, name=name, alias=alias)
        if not connection.execute(delete).rowcount:
            raise NotFoundError(f"{name} has no alias {alias}.")
        cache.publish_invalidation(connection, refs.format_topic(space, name))
    cache.wait_for_lease_expiry()


def list_aliases(database: Database, space: str, ref: str) -> list[dict[str, Any]]:
    name = _require_name(find_record(database, space, ref))
    query = sa.select(aliases.c.alias, models.c.version, models.c.id).join_from(aliases, models)
    with database.begin_read() as connection:
        rows = connection.execute(query.where(aliases.c.space == space, aliases.c.name == name))
        # Sorted here, since the database's collation may differ from Python's.
        return [
            {"name": name, "alias": alias, "version": version, "model": model_id}
            for alias, version, model_id in sorted(rows)
        ]
