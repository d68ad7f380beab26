"""Runs in each worker: detects dead workers, and requeues every abandoned job."""

import logging
import math

from service.jobs.executor import Executor
from service.jobs.queue import Queue
from service.store import Attempt, runs, workers

log = logging.getLogger(__name__)


class HeartbeatMonitor:
    def __init__(self, queue: Queue, executor: Executor, worker_id: str, timeout: float) -> None:
        self._database, self._queue = queue.database, queue
        self._executor, self._worker_id = executor, worker_id
        self.interval = min(1.0, timeout / 4)
        # The timeout is counted in checks, not seconds, so that an outage or a stall, which stops
        # every worker, does not count toward it.
        self._max_missed = math.ceil(timeout / self.interval)
        self._missed: dict[tuple[str, int], int] = {}  # By worker id and heartbeat count.
        self._idle_attempts: set[Attempt] = set()

    def requeue_abandoned_jobs(self) -> None:
        # Attempts are read first: a worker records a heartbeat before it takes one.
        dequeued = dict(self._queue.iter_dequeued())
        live_ids = self._find_live_workers()
        own = {attempt for attempt, owner in dequeued.items() if owner == self._worker_id}
        abandoned = {
            attempt: bool(owner) for attempt, owner in dequeued.items() if owner not in live_ids
        }
        self._requeue_jobs(abandoned | dict.fromkeys(self._find_stuck_attempts(own), False))

    def release_worker(self) -> None:
        """At shutdown. An attempt that outlived the drain is requeued, and is not a crash."""
        dequeued = self._queue.iter_dequeued()
        own = [attempt for attempt, owner in dequeued if owner in (self._worker_id, None)]
        self._requeue_jobs(dict.fromkeys(own, False))
        workers.remove_worker(self._database, self._worker_id)

    def _find_live_workers(self) -> set[str]:
        heartbeats = workers.get_heartbeat_counts(self._database).items()
        self._missed = {heartbeat: self._missed.get(heartbeat, -1) + 1 for heartbeat in heartbeats}
        live_ids = set()
        for (worker_id, _), missed_count in self._missed.items():
            if missed_count < self._max_missed:
                live_ids.add(worker_id)
            else:
                log.warning("A training worker timed out.", extra={"fields": {"id": worker_id}})
                workers.remove_worker(self._database, worker_id)
        return live_ids

    def _find_stuck_attempts(self, own: set[Attempt]) -> set[Attempt]:
        """Those that DBOS assigns to this worker, but that it was not running in two checks.

        That happens when a full disk rejects the write that ends a workflow.
        """
        previous, self._idle_attempts = self._idle_attempts, own - {self._executor.current_attempt}
        return previous & self._idle_attempts

    def _requeue_jobs(self, has_crashed: dict[Attempt, bool]) -> None:
        active_ids = runs.filter_active(
            self._database, {attempt.model_id for attempt in has_crashed}
        )
        for attempt in has_crashed:
            if attempt.model_id in active_ids:
                self._executor.requeue_job(attempt, has_crashed[attempt])
        self._queue.delete_attempts(has_crashed)
