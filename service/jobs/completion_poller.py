"""Blocks requests until their jobs end. One thread polls for all of them."""

import threading
import time

from service.common import UnavailableError
from service.store import Database, runs

MAX_WAITERS = 400
_POLL_SECONDS = 0.01
_POLL_SECONDS_PER_WAITER = 0.001


class CompletionPoller:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiters: dict[threading.Event, str] = {}
        self._lock = threading.Lock()
        self._is_polling = self._is_draining = False

    def wait_for_job(self, model_id: str, timeout: float) -> None:
        """Returns early at `MAX_WAITERS`, or when the process is shutting down."""
        event = threading.Event()
        with self._lock:
            if len(self._waiters) >= MAX_WAITERS:
                return
            self._waiters[event] = model_id
            if not self._is_polling:
                self._is_polling = True
                threading.Thread(target=self._poll_jobs, name="completion", daemon=True).start()
        event.wait(timeout)
        with self._lock:
            del self._waiters[event]

    def drain_waiters(self) -> None:
        self._is_draining = True

    def _poll_jobs(self) -> None:
        while True:
            time.sleep(_POLL_SECONDS + _POLL_SECONDS_PER_WAITER * len(self._waiters))
            with self._lock:
                if not (waiters := dict(self._waiters)):
                    self._is_polling = False
                    return
            try:
                active_ids = runs.filter_active(self._database, set(waiters.values()))
            except UnavailableError:  # Each waiter then responds with the last known state.
                active_ids = set()
            for event, model_id in waiters.items():
                if self._is_draining or model_id not in active_ids:
                    event.set()
