"""Direct access to a service's database."""

from contextlib import contextmanager

import sqlalchemy as sa

from service.settings import Settings
from service.store.database import Database


@contextmanager
def open_database(url, **settings):
    database = Database(Settings(database_url=url, **settings))
    try:
        yield database
    finally:
        database.engine.dispose()


def run_query(url, sql, **parameters):
    with open_database(url) as database, database.begin_read() as connection:
        return [tuple(row) for row in connection.execute(sa.text(sql), parameters)]


def read_all_tables(url):
    """Return the rows of every table, including those of DBOS, by table name."""
    with open_database(url) as database, database.begin_read() as connection:
        inspector = sa.inspect(connection)
        return {
            table: connection.execute(sa.text(f"SELECT * FROM {schema}.{table}")).all()
            for schema in set(inspector.get_schema_names()) - {"information_schema"}
            for table in inspector.get_table_names(schema)
        }


def find_tables_referencing(url, model_id):
    def contains_id(row):
        return any(isinstance(value, str) and model_id in value for value in row)

    return {table for table, rows in read_all_tables(url).items() if any(map(contains_id, rows))}
