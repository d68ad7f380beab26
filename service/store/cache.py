"""A per-process cache of models and keys, which is never stale once a write has responded.

Each process polls one row for invalidations, and trusts its cache only within `LEASE_SECONDS` of
the start of its last successful poll. A write that outdates an entry publishes the entry's topic
in that row, and waits for the lease to expire before it responds.
"""

import threading
import time
import zlib
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, NamedTuple

import sqlalchemy as sa
from cachetools import FIFOCache

from service.common import UnavailableError
from service.store.database import Database
from service.store.schema import changes

LEASE_SECONDS = 0.1
_POLL_SECONDS = 0.035
_IDLE_SECONDS = 300  # Polling pauses after this long without a lookup.
_MAX_RECENT_TOPICS = 100
_ENTRY_OVERHEAD_BYTES = 2_000
_SELECT_CHANGES = sa.select(changes.c.revision, changes.c.recent)


class CacheEntry(NamedTuple):
    value: Any  # Never None.
    topic: str  # Publishing this invalidates the entry.
    byte_count: int = 0


def _hash_topic(topic: str) -> int:
    return zlib.crc32(topic.encode())


def publish_invalidation(connection: sa.Connection, *topics: str) -> None:
    """Call last in its transaction, and call `wait_for_lease_expiry` after the commit."""
    revision, recent = connection.execute(_SELECT_CHANGES.with_for_update()).one()
    recent = [*recent, *map(_hash_topic, topics)][-_MAX_RECENT_TOPICS:]
    connection.execute(changes.update().values(revision=revision + len(topics), recent=recent))


def wait_for_lease_expiry() -> None:
    time.sleep(LEASE_SECONDS * 1.05)


class Cache:
    def __init__(self, database: Database, max_bytes: int) -> None:
        self._database = database
        self._entries: FIFOCache[Hashable, CacheEntry] = FIFOCache(
            max_bytes, lambda entry: entry.byte_count + _ENTRY_OVERHEAD_BYTES
        )
        self._lock = threading.Lock()
        self._revision: int | None = None
        self._lease_expiry = self._last_used = 0.0
        self._is_polling = False

    def get_cached(self, key: Hashable) -> Any:
        """None if the key is absent or the lease has expired. Never blocks."""
        self._last_used = now = time.monotonic()
        try:
            return self._entries[key].value if now < self._lease_expiry else None
        except KeyError:
            return None

    def get_or_load(self, key: Hashable, load_entry: Callable[[], CacheEntry]) -> Any:
        if time.monotonic() >= self._lease_expiry:
            self._last_used = time.monotonic()
            self._poll_changes()
            self._start_polling()
        if (value := self.get_cached(key)) is not None:
            return value
        revision = self._revision
        entry = load_entry()
        with self._lock, suppress(ValueError):  # Raised for an entry larger than the cache.
            # An invalidation seen during the load may apply to the value that was just read.
            if revision == self._revision:
                self._entries[key] = entry
        return entry.value

    def _poll_changes(self) -> None:
        started = time.monotonic()
        with self._database.begin_read() as connection:
            revision, recent = connection.execute(_SELECT_CHANGES).one()
        with self._lock:
            if started + LEASE_SECONDS < self._lease_expiry:
                return  # A later poll finished first.
            if revision != self._revision:
                missed_count = revision - (self._revision or 0)
                if 0 < missed_count <= len(recent):
                    self._evict_topics(set(recent[-missed_count:]))
                else:
                    self._entries.clear()
                self._revision = revision
            self._lease_expiry = started + LEASE_SECONDS

    def _evict_topics(self, topic_hashes: set[int]) -> None:
        for key in [k for k, v in self._entries.items() if _hash_topic(v.topic) in topic_hashes]:
            del self._entries[key]

    def _start_polling(self) -> None:
        with self._lock:
            if not self._is_polling:
                self._is_polling = True
                threading.Thread(target=self._poll_until_idle, name="cache", daemon=True).start()

    def _poll_until_idle(self) -> None:
        """An outage also ends it. The next lookup then polls directly and restarts it."""
        try:
            with suppress(UnavailableError):
                while time.monotonic() - self._last_used < _IDLE_SECONDS:
                    time.sleep(_POLL_SECONDS)
                    self._poll_changes()
        finally:
            self._is_polling = False
