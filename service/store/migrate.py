"""Migrates a database to this release's schema, however many processes try at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from filelock import FileLock

from service.common import ConflictError
from service.store.database import Database, translate_outages

_PACKAGE = Path(__file__).parents[1]
# A wheel has the migrations inside the package; a checkout has them beside it.
MIGRATIONS = next(
    path for path in (_PACKAGE / "migrations", _PACKAGE.parent / "migrations") if path.is_dir()
)
_MIGRATION_LOCK = 0x70657263_6D696772


@contextmanager
def acquire_migration_lock(database: Database) -> Iterator[None]:
    """Also creates a SQLite database, readable only by its owner."""
    if database.sqlite_path:
        path = Path(database.sqlite_path)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            if not path.exists():
                path.touch(mode=0o600)
            with database.begin_read() as connection:
                connection.exec_driver_sql("PRAGMA page_size=16384")
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            yield
        return
    with translate_outages(), database.engine.connect() as connection:
        # Polled outside a transaction: DBOS builds indexes concurrently, which would wait
        # indefinitely on a session that is blocked in a statement.
        connection.execution_options(isolation_level="AUTOCOMMIT").detach()
        while not connection.scalar(sa.select(sa.func.pg_try_advisory_lock(_MIGRATION_LOCK))):
            connection.execute(sa.select(sa.func.pg_sleep(0.05)))
        yield


def _is_current(database: Database) -> bool:
    """Lets most starts skip importing Alembic. A migration's file name starts with its revision."""
    newest = max(path.name for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))
    with database.begin_read() as connection:
        if not sa.inspect(connection).has_table("alembic_version"):
            return False
        revision = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    return newest.startswith(f"{revision}_")


def upgrade_schema(database: Database) -> None:
    """In one transaction, so that a crash leaves the old schema intact."""
    if _is_current(database):
        return
    from alembic import command, config, util

    alembic_config = config.Config()
    alembic_config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with database.begin_write() as connection:
        alembic_config.attributes["connection"] = connection
        try:
            command.upgrade(alembic_config, "head")
        except util.CommandError as error:
            raise ConflictError(f"A newer release has migrated this database: {error}") from error
