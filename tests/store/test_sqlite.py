"""No checkpoint may overlap a write: on most SQLite versions that can lose commits."""

import os
import sqlite3
import threading
from contextlib import closing

import pytest
import sqlalchemy as sa

from service.store import schema, sqlite
from tests.servers import wait_until

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def write_probe(database, byte_count):
    with database.begin_write() as connection:
        connection.execute(schema.probes.update().values(content=os.urandom(byte_count)))


def wait_for_checkpoint_threads():
    wait_until(lambda: all(thread.name != "checkpoint" for thread in threading.enumerate()))


def test_no_engine_checkpoints_automatically(database, database_url):
    other_engine = sa.create_engine(database_url)  # As DBOS creates for its migrations.
    for engine in (database.engine, other_engine):
        with engine.connect() as connection:
            assert connection.exec_driver_sql("PRAGMA wal_autocheckpoint").scalar() == 0
    other_engine.dispose()


def test_a_checkpoint_runs_while_every_writer_is_locked_out(database, monkeypatch):
    observations, connect = [], sqlite3.connect

    def try_to_write(statement):
        with closing(connect(database.sqlite_path, timeout=0)) as writer:
            try:
                writer.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                observations.append((statement, str(error)))

    def connect_with_trace(path):
        connection = connect(path)
        connection.set_trace_callback(try_to_write)
        return connection

    monkeypatch.setattr(sqlite.sqlite3, "connect", connect_with_trace)
    write_probe(database, sqlite.MAX_WAL_BYTES + 1)
    wait_for_checkpoint_threads()
    assert observations == [("PRAGMA wal_checkpoint(PASSIVE)", "database is locked")]


def test_checkpoints_bound_the_wal_and_reach_the_database_file(database):
    for _ in range(6):
        write_probe(database, sqlite.MAX_WAL_BYTES + 1)
        wait_for_checkpoint_threads()
        assert os.path.getsize(f"{database.sqlite_path}-wal") < 2.5 * sqlite.MAX_WAL_BYTES
    assert os.path.getsize(database.sqlite_path) > sqlite.MAX_WAL_BYTES
