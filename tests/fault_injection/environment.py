"""What a scenario runs in: its database, its random generator and its measurements."""

import http.client
import random
from dataclasses import dataclass, field
from pathlib import Path

import orjson

from tests.forked_node import ForkedNode
from tests.servers import Node, Postgres, make_sqlite_url


class BoundExceededError(AssertionError):
    """A scenario ran to its end, but a measurement exceeded its maximum."""


@dataclass
class Environment:
    """With `postgres` None, the database is SQLite. `is_full` selects the full or short form."""

    directory: Path
    postgres: Postgres | None
    seed: int
    is_full: bool
    measurements: list[str] = field(default_factory=list)
    _violations: list[str] = field(default_factory=list)

    def __post_init__(self):
        self.rng = random.Random(self.seed)
        self.database_url = (
            self.postgres.create_database() if self.postgres else make_sqlite_url(self.directory)
        )

    def run_scenario(self, scenario):
        scenario(self)
        if self._violations:
            raise BoundExceededError("; ".join(self._violations))

    def create_node(self, **settings):
        node_class = self.select_value(full=Node, short=ForkedNode)
        return node_class(self.database_url, self.directory, **settings)

    def select_value(self, *, full, short):
        return full if self.is_full else short

    def record_measurement(self, name, value):
        text = f"{value:.3g}" if type(value) is float else value
        self.measurements.append(f"{name}: {text}")

    def check_bound(self, name, value, maximum):
        """Record a violation without stopping the scenario, so that it reports every value."""
        relation = "at most" if value <= maximum else "EXCEEDS"
        self.record_measurement(name, f"{value:.3g} ({relation} {maximum})")
        if not value <= maximum:
            self._violations.append(self.measurements[-1])

    def check_time_bound(self, name, value, maximum):
        """Only the full form enforces it: the short form shares the CPU with other tests."""
        if self.is_full:
            self.check_bound(name, value, maximum)
        else:
            self.record_measurement(name, value)


class JsonConnection(http.client.HTTPConnection):
    """One keep-alive connection. It takes far less CPU time from the service than httpx does."""

    def __init__(self, node):
        super().__init__("127.0.0.1", node.port, timeout=120)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def fetch_json(self, method, path, body=None, headers=None):
        """Return the status and the parsed body."""
        content = orjson.dumps(body) if type(body) is dict else body
        self.request(method, path, content, headers or {})
        return self.read_response()

    def read_response(self):
        response = self.getresponse()
        return response.status, orjson.loads(response.read() or b"null")
