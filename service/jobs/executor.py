"""Runs a job's attempt on a worker: resumes it, and checkpoints it until it ends or yields."""

import logging
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from service.common import ConflictError, NotFoundError, UnavailableError
from service.jobs.job import Job
from service.jobs.queue import Queue
from service.jobs.training import TrainingJob
from service.settings import Settings
from service.store import Attempt, ModelRecord, StaleAttemptError, runs

log = logging.getLogger(__name__)

_CHECKPOINT_SECONDS = 0.5
_MIN_ATTEMPT_SECONDS = 1.0
_MIN_RUN_TO_LOAD_RATIO = 10  # An attempt lasts at least this many times as long as its loading.
_RETRY_SECONDS = 0.5
MAX_CRASH_COUNT = 4


class Executor:
    def __init__(self, settings: Settings, queue: Queue) -> None:
        self._settings, self._database, self._queue = settings, queue.database, queue
        self.stop_event = threading.Event()
        self.current_attempt: Attempt | None = None
        # Only `advance_for` runs at low priority. Code that holds a lock or the GIL must not:
        # starved of CPU, it would block the heartbeat and other processes.
        self._low_priority = ThreadPoolExecutor(1, "training", os.nice, (settings.train_niceness,))

    def execute_attempt(self, attempt: Attempt) -> None:
        """Returning early loses nothing: the heartbeat monitor finds the job and requeues it."""
        self.current_attempt = attempt
        try:
            self._run_job(attempt)
        except StaleAttemptError, NotFoundError, ConflictError:
            pass  # The job was requeued or deleted, or belongs to a newer release.
        except UnavailableError:
            self._wait_for_database()
        except Exception as error:
            log.exception("A run failed.", extra={"fields": {"model": attempt.model_id}})
            with suppress(StaleAttemptError, UnavailableError):
                self._fail_job(attempt, f"Training stopped on an internal {type(error).__name__}.")
        finally:
            self.current_attempt = None

    def _wait_for_database(self) -> None:
        """DBOS's own backoff would grow to a minute, and delay recovery by as much."""
        while not self.stop_event.wait(_RETRY_SECONDS):
            with suppress(UnavailableError):
                self._database.check_writable()
                return

    def _run_job(self, attempt: Attempt) -> None:
        database, started = self._database, time.monotonic()
        record, checkpoint = runs.claim_run(database, attempt)
        job: Job = TrainingJob.from_checkpoint(database, record, checkpoint)
        load_seconds = time.monotonic() - started
        yield_at = started + max(_MIN_ATTEMPT_SECONDS, _MIN_RUN_TO_LOAD_RATIO * load_seconds)
        while not self.stop_event.is_set():
            if self._low_priority.submit(job.advance_for, _CHECKPOINT_SECONDS).result():
                return self._finish_job(attempt, job, record)
            checkpoint = job.get_checkpoint()
            if checkpoint.seconds > self._settings.max_run_seconds:
                limit = self._settings.describe_limit("max_run_seconds")
                reason = f"In epoch {job.progress['epoch']:,} the run exceeded {limit}."
                return self._fail_job(attempt, f"{reason} Lower `max_epochs`.")
            with database.begin_write() as connection:
                runs.lock_run(connection, attempt)
                runs.save_checkpoint(connection, record.id, checkpoint, job.progress)
                job.save_output(connection, record.id)
            if time.monotonic() > yield_at and runs.count_queued(database):
                break
        return self.requeue_job(attempt)

    def _finish_job(self, attempt: Attempt, job: Job, record: ModelRecord) -> None:
        record = record.apply_result(job.get_result())
        with self._database.begin_write() as connection:
            runs.lock_run(connection, attempt)
            job.save_output(connection, record.id)
            runs.finish_run(connection, record)
        fields = {
            "model": record.id,
            "status": record.status,
            "seconds": round(record.metrics["train_seconds"], 3),
        }
        log.info("A run finished.", extra={"fields": fields})

    def _fail_job(self, attempt: Attempt, reason: str) -> None:
        with self._database.begin_write() as connection:
            runs.lock_run(connection, attempt)
            runs.abort_run(connection, attempt.model_id, "failed", reason)

    def requeue_job(self, attempt: Attempt, has_crashed: bool = False) -> None:
        """Enqueues the job's next attempt, unless `attempt` is stale."""
        with suppress(StaleAttemptError), self._database.begin_write() as connection:
            run = runs.lock_run(connection, attempt)
            crash_count = run.crash_count + has_crashed
            if crash_count < MAX_CRASH_COUNT:
                self._queue.enqueue_attempt(
                    connection,
                    *runs.create_next_attempt(connection, attempt, run.space, crash_count),
                )
            else:
                reason = (
                    f"Its worker crashed {crash_count} times without a checkpoint, perhaps for "
                    "lack of memory. Send fewer rows, or give the workers more memory."
                )
                runs.abort_run(connection, attempt.model_id, "failed", reason)
