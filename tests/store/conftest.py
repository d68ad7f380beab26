import pytest

from service.jobs.queue import Queue
from tests.store.inspection import open_database


@pytest.fixture
def database(database_url):
    """A migrated database with no node running on it."""
    with open_database(database_url) as database:
        Queue(database).migrate_database()
        yield database
