"""SQLite's connection settings, and checkpoints of its write-ahead log (WAL).

SQLite 3.7.0 to 3.51.2 can lose commits when a checkpoint overlaps a write on another connection
(https://sqlite.org/wal.html#walresetbug), and its automatic checkpoints run without the write
lock. So they are disabled, and every checkpoint runs while the write lock is held.
"""

import logging
import os
import sqlite3
from contextlib import closing
from typing import Any

import sqlalchemy as sa

log = logging.getLogger(__name__)

# The first write after a checkpoint truncates the WAL to this size, so a larger one needs another.
MAX_WAL_BYTES = 2**24


@sa.event.listens_for(sa.Pool, "connect")  # Every pool, since DBOS migrates through its own.
def _disable_automatic_checkpoints(connection: Any, _: Any) -> None:
    if isinstance(connection, sqlite3.Connection):
        connection.execute("PRAGMA wal_autocheckpoint=0")


def configure_connection(connection: Any, _: Any) -> None:
    connection.isolation_level = "IMMEDIATE"
    for pragma in ("foreign_keys=ON", "synchronous=FULL", f"journal_size_limit={MAX_WAL_BYTES}"):
        connection.execute(f"PRAGMA {pragma}")


def is_wal_full(path: str | None) -> bool:
    try:
        return path is not None and os.stat(f"{path}-wal").st_size > MAX_WAL_BYTES
    except FileNotFoundError:
        return False


def run_checkpoint(writer: sa.Connection) -> None:
    """`writer` holds the write lock. Being in a transaction, it cannot checkpoint by itself."""
    try:
        with closing(sqlite3.connect(str(writer.engine.url.database))) as connection:
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
    except sqlite3.OperationalError as error:  # Such as a full disk. The next write retries.
        log.warning("A checkpoint failed: %s", error)
