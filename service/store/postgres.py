"""Postgres connections on which each end times out within seconds if the other one freezes."""

import time
from typing import Any

import psycopg

# A node that freezes or loses power never closes its connections, and would hold locks for hours.
_SESSION_SETTINGS = {
    "idle_in_transaction_session_timeout": 10_000,
    "tcp_keepalives_idle": 5,
    "tcp_keepalives_interval": 1,
    "tcp_keepalives_count": 5,
}
_PROBE_AFTER_SECONDS = 2


class _Connection(psycopg.Connection[Any]):
    """A statement waits for as long as its server accepts new connections.

    A frozen server's kernel still answers keepalives, and a timeout would end slow statements too.
    """

    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        return super().wait(self._monitor_wait(gen), *args, **kwargs)

    def _monitor_wait(self, generator: Any) -> Any:
        """psycopg resumes `generator` ten times a second, with `ready` false if nothing arrived."""
        ready, probed_at = None, time.monotonic()
        while True:
            try:
                ready = yield generator.send(ready)
            except StopIteration as stop:
                return stop.value
            if not ready and time.monotonic() - probed_at > _PROBE_AFTER_SECONDS:
                self._probe_server()
                probed_at = time.monotonic()

    def _probe_server(self) -> None:
        info = self.info
        same_server: Any = {"host": info.host, "hostaddr": info.hostaddr, "port": info.port}
        try:
            psycopg.Connection.connect(info.dsn, password=info.password, **same_server).close()
        except psycopg.errors.ConnectionTimeout:
            self.close()
            raise
        except psycopg.OperationalError:
            pass  # A rejection, such as for too many connections, shows that the server is alive.


def open_connection(_dialect: Any, _record: Any, args: Any, kwargs: dict[str, Any]) -> _Connection:
    """For SQLAlchemy's `do_connect` event."""
    connection = _Connection.connect(*args, **kwargs)
    connection.execute(";".join(f"SET {name}={value}" for name, value in _SESSION_SETTINGS.items()))
    connection.commit()
    return connection
