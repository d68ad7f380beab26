"""The resources that one process shares among its operations."""

from service.common import Limits
from service.jobs.completion_poller import CompletionPoller
from service.jobs.queue import Queue
from service.settings import Settings
from service.store import Cache, Database


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.limits: Limits = settings
        self.database = Database(settings)
        self.queue = Queue(self.database)
        self.completion_poller = CompletionPoller(self.database)
        self.cache = Cache(self.database, settings.cache_bytes)
        self.ready_until = 0.0  # When the last readiness check expires, by `time.monotonic`.
