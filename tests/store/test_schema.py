"""Migrations, and the storage size of a run."""

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from service.common.errors import ConflictError
from service.jobs.queue import Queue
from service.store import migrate, schema
from tests.jobs.workload import make_noisy_body
from tests.store.inspection import open_database, run_query


def test_the_migrations_build_exactly_the_tables_that_the_code_uses(database_url):
    with open_database(database_url) as database:
        with migrate.acquire_migration_lock(database):
            migrate.upgrade_schema(database)
        with database.begin_read() as connection:
            context = MigrationContext.configure(connection, opts={"compare_server_default": True})
            assert compare_metadata(context, schema.metadata) == []
            inspector = sa.inspect(connection)
            for name, table in schema.metadata.tables.items():  # Alembic skips primary keys.
                key = inspector.get_pk_constraint(name)["constrained_columns"]
                assert key == [column.name for column in table.primary_key]


def test_a_database_from_a_newer_release_is_rejected(database):
    with database.begin_write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(ConflictError, match="newer release"):
        Queue(database).migrate_database()


def test_history_size_depends_on_epochs_and_not_on_steps_or_weights(node):
    def measure_stored_bytes(epochs):
        model = node.train(**make_noisy_body(row_count=500, feature_count=50, max_epochs=epochs))
        assert (model["epochs"], model["cycle"]) == (epochs, None)
        columns = "mistakes, snapshot_epochs, snapshots, fingerprints"
        sql = f"SELECT {columns} FROM segments WHERE model_id = :id"
        segments = run_query(node.database_url, sql, id=model["id"])
        return sum(len(part or b"") for segment in segments for part in segment)

    for epochs in (1_000, 10_000, 100_000):
        assert 0 < measure_stored_bytes(epochs) < 8 * epochs
