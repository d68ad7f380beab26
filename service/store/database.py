"""Connections and transactions, on SQLite or Postgres."""

import logging
import os
import shutil
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql as postgresql_dialect
from sqlalchemy.dialects import sqlite as sqlite_dialect

from service.common import UnavailableError
from service.settings import Settings
from service.store import schema, sqlite

log = logging.getLogger(__name__)

_OUTAGE_ERRORS = (
    sa.exc.OperationalError,
    sa.exc.InterfaceError,
    sa.exc.InternalError,
    sa.exc.TimeoutError,
)
_TIMEOUT_SECONDS = 30
_RECONNECT_SECONDS = 0.25
_PROBE_BYTES = 16_384
_MIN_FREE_BYTES = 2**20
# These detect an unresponsive server within seconds. The URL's own values take precedence.
_POSTGRES_DEFAULTS = {
    "connect_timeout": "2",
    "tcp_user_timeout": "5000",
    "keepalives_idle": "3",
    "keepalives_interval": "1",
    "application_name": "perceptron",
}
# A new table needs new disk space, where an updated row may reuse some.
_POSTGRES_PROBE = "CREATE TEMPORARY TABLE probe ON COMMIT DROP AS SELECT generate_series(1, 2000)"
_UNAVAILABLE = "The database is unreachable or full. Retry shortly."


@contextmanager
def translate_outages() -> Iterator[None]:
    try:
        yield
    except _OUTAGE_ERRORS as error:
        log.warning("The database is unavailable: %s", getattr(error, "orig", error))
        raise UnavailableError(_UNAVAILABLE) from error


@contextmanager
def _acquire_slot(slots: threading.Semaphore) -> Iterator[None]:
    if not slots.acquire(timeout=_TIMEOUT_SECONDS):
        raise UnavailableError(f"The database was busy for {_TIMEOUT_SECONDS} s. Retry shortly.")
    try:
        yield
    finally:
        slots.release()


class Database:
    """Belongs to one process: create it after any fork."""

    def __init__(self, settings: Settings) -> None:
        url = settings.database
        self.sqlite_path = path = url.database if url.get_backend_name() == "sqlite" else None
        self.engine = sa.create_engine(
            url if path else url.update_query_dict({**_POSTGRES_DEFAULTS, **url.query}),
            connect_args={"timeout": _TIMEOUT_SECONDS} if path else {},
            pool_size=settings.database_connections,
            max_overflow=0,
            pool_timeout=_TIMEOUT_SECONDS,
            pool_pre_ping=not path,
            pool_use_lifo=True,
            hide_parameters=True,
        )
        if path:
            sa.event.listen(self.engine, "connect", sqlite.configure_connection)
        else:
            from service.store import postgres  # On SQLite, its driver is never loaded.

            sa.event.listen(self.engine, "do_connect", postgres.open_connection)
        # The pool wakes no waiter when a new connection fails, so threads queue here instead.
        self._connection_slots = threading.Semaphore(settings.database_connections)
        # SQLite has one writer and makes the others poll. On Postgres, reads keep a connection.
        self._writer_slots = threading.Semaphore(1 if path else settings.database_connections - 1)
        self._checkpoint_lock = threading.Lock()
        self._retry_after = 0.0

    def _open_connection(self) -> sa.Connection:
        """One failure fails every queued thread, so that their timeouts do not add up."""
        if time.monotonic() < self._retry_after:
            raise UnavailableError(_UNAVAILABLE)
        try:
            return self.engine.connect()
        except _OUTAGE_ERRORS:
            self._retry_after = time.monotonic() + _RECONNECT_SECONDS
            raise

    @contextmanager
    def begin_read(self) -> Iterator[sa.Connection]:
        with (
            translate_outages(),
            _acquire_slot(self._connection_slots),
            self._open_connection() as connection,
        ):
            yield connection

    @contextmanager
    def begin_write(self) -> Iterator[sa.Connection]:
        """Commits at the end, or rolls back on any exception."""
        with _acquire_slot(self._writer_slots), self.begin_read() as connection, connection.begin():
            if self.sqlite_path:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
        # A commit is durable once it is in the WAL, so the caller need not wait for a checkpoint.
        if sqlite.is_wal_full(self.sqlite_path) and self._checkpoint_lock.acquire(blocking=False):
            threading.Thread(target=self._run_checkpoint, name="checkpoint").start()

    def _run_checkpoint(self) -> None:
        try:
            with suppress(UnavailableError), self.begin_write() as connection:
                sqlite.run_checkpoint(connection)
        finally:
            self._checkpoint_lock.release()

    def check_writable(self) -> None:
        path = self.sqlite_path
        if path and shutil.disk_usage(os.path.dirname(path)).free < _MIN_FREE_BYTES:
            raise UnavailableError("The database's disk is full.")
        with self.begin_write() as connection:
            connection.execute(schema.probes.update().values(content=os.urandom(_PROBE_BYTES)))
            if not path:
                connection.exec_driver_sql(_POSTGRES_PROBE)


def acquire_lock(connection: sa.Connection, key: str) -> None:
    """Blocks other writers with this key until the commit. SQLite blocks all writers anyway."""
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(zlib.crc32(key.encode()))))


def upsert_row(
    connection: sa.Connection, table: sa.Table, row: dict[str, Any], **changes: Any
) -> Any:
    """Inserts `row` or, if its primary key exists, applies `changes`. Returns the stored row."""
    dialect: Any = postgresql_dialect if connection.dialect.name == "postgresql" else sqlite_dialect
    statement = (
        dialect.insert(table)
        .values(row)
        .on_conflict_do_update(index_elements=table.primary_key, set_=changes)
    )
    return connection.execute(statement.returning(table)).one()
