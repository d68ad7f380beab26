"""The Flask app inside the test process, with no socket, gunicorn or ASGI fast path."""

import httpx

from service.api.app import create_app
from service.jobs.queue import Queue
from service.settings import Settings
from service.store import keys
from tests.servers import ALL_SCOPES, ServiceClient
from tests.store.inspection import open_database


class InProcessApp(ServiceClient):
    """Has the `http`, `train` and `create_key` of a `Node`.

    It has no training worker, so a job runs only if a node shares `database_url`.
    """

    def __init__(self, database_url, **settings):
        self.database_url = database_url
        with open_database(database_url) as database:
            Queue(database).migrate_database()
        self.flask_app = create_app(Settings(database_url=database_url, **settings))
        transport = httpx.WSGITransport(self.flask_app, remote_addr="127.0.0.1")
        self.http = httpx.Client(transport=transport, base_url="http://localhost", trust_env=False)

    def create_key(self, *scopes, space="default"):
        with open_database(self.database_url) as database:
            return {
                "Authorization": f"Bearer {keys.create_key(database, space, scopes or ALL_SCOPES)}"
            }
