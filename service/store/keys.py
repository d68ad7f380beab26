"""API keys. Only a digest is stored; a key is 256 random bits, so a fast hash is enough."""

import hashlib
import re
import secrets
import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from service.common import NotFoundError
from service.logs import KEY_PREFIX
from service.store.cache import publish_invalidation, wait_for_lease_expiry
from service.store.database import Database
from service.store.schema import keys

DEFAULT_SPACE = "default"
TOPIC = "keys"


class Grant(NamedTuple):
    space: str
    scopes: frozenset[str]


def hash_key(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def extract_key_id(text: str) -> str | None:
    """The id that a key starts with, which is not secret."""
    match = re.search(f"{KEY_PREFIX}([0-9a-f]{{8}})_", text)
    return match and match[1]


def create_key(database: Database, space: str, scopes: Iterable[str]) -> str:
    key_id = secrets.token_hex(4)
    key = f"{KEY_PREFIX}{key_id}_{secrets.token_hex(32)}"
    row = {"id": key_id, "digest": hash_key(key), "space": space, "scopes": sorted(set(scopes))}
    with database.begin_write() as connection:
        connection.execute(keys.insert().values(**row, created_at=time.time()))
        publish_invalidation(connection, TOPIC)
    wait_for_lease_expiry()
    return key


def revoke_key(database: Database, id_or_key: str) -> None:
    condition = (keys.c.id == id_or_key) | (keys.c.digest == hash_key(id_or_key))
    revoked_at = sa.func.coalesce(keys.c.revoked_at, time.time())
    with database.begin_write() as connection:
        update = keys.update().where(condition).values(revoked_at=revoked_at)
        if not connection.execute(update).rowcount:
            raise NotFoundError("There is no such key. `perceptron key list` shows the ids.")
        publish_invalidation(connection, TOPIC)
    wait_for_lease_expiry()


def list_keys(database: Database) -> Sequence[Any]:
    with database.begin_read() as connection:
        return connection.execute(keys.select().order_by(keys.c.created_at)).all()


def has_keys(database: Database) -> bool:
    """Revoked keys count."""
    with database.begin_read() as connection:
        return connection.execute(sa.select(keys.c.id).limit(1)).first() is not None


def find_grant(database: Database, digest: str) -> Grant | None:
    query = keys.select().where(keys.c.digest == digest, keys.c.revoked_at.is_(None))
    with database.begin_read() as connection:
        row = connection.execute(query).first()
    return None if row is None else Grant(row.space, frozenset(row.scopes))
