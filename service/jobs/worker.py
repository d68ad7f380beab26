"""A training worker's process: executes attempts from the queue, and monitors its peers."""

import logging
import math
import signal
import threading
from contextlib import suppress

from dbos import DBOS, DBOSPortableJSONSerializer
from dbos import error as dbos_errors

from service.common import UnavailableError
from service.jobs.executor import Executor
from service.jobs.heartbeat_monitor import HeartbeatMonitor
from service.jobs.queue import (
    APPLICATION_NAME,
    APPLICATION_VERSION,
    STEP_NAME,
    WORKFLOW_NAME,
    Queue,
)
from service.settings import Settings
from service.store import Database, runs, workers

DRAIN_SECONDS = 20
_DELETED_WORKFLOW_MESSAGES = "no longer owned by this execution", "Workflow status not found"


def _should_log(record: logging.LogRecord) -> bool:
    """Drops DBOS's errors about a workflow deleted while running, as every cancelled one is."""
    if record.exc_info:
        return not isinstance(record.exc_info[1], dbos_errors.DBOSNonExistentWorkflowError)
    return not any(message in record.getMessage() for message in _DELETED_WORKFLOW_MESSAGES)


def _launch_dbos(database: Database, executor: Executor, worker_id: str) -> None:
    logging.getLogger("dbos").addFilter(_should_log)
    DBOS(
        config={
            "name": APPLICATION_NAME,
            "application_version": APPLICATION_VERSION,
            "executor_id": worker_id,
            "system_database_engine": database.engine,
            "serializer": DBOSPortableJSONSerializer(),
            "run_migrations": False,
            "use_listen_notify": False,
            "enable_otlp": False,
            "log_level": "WARNING",
        }
    )

    @DBOS.step(name=STEP_NAME)  # Only a step may enqueue the next attempt.
    def execute_attempt(model_id: str, number: int) -> None:
        executor.execute_attempt(runs.Attempt(model_id, number))

    @DBOS.workflow(name=WORKFLOW_NAME)
    def run_workflow(model_id: str, number: int) -> None:
        execute_attempt(model_id, number)

    DBOS.launch()


def run_worker(settings: Settings, worker_id: str, predecessor_id: str | None) -> None:
    """Runs until SIGTERM. `predecessor_id` is the dead worker that this one replaces."""
    database = Database(settings)
    queue = Queue(database)
    executor = Executor(settings, queue)
    monitor = HeartbeatMonitor(queue, executor, worker_id, settings.worker_timeout_seconds)
    stop_event, is_launched = executor.stop_event, False
    # Set on another thread, since the signal may arrive while this one holds the event's lock.
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=stop_event.set).start())
    for relayed_by_supervisor in (signal.SIGINT, signal.SIGHUP):
        signal.signal(relayed_by_supervisor, signal.SIG_IGN)
    while not stop_event.is_set():
        with suppress(UnavailableError):
            workers.record_heartbeat(database, worker_id)
            if not is_launched:
                if predecessor_id:
                    workers.remove_worker(database, predecessor_id)
                _launch_dbos(database, executor, worker_id)
                is_launched = True
            monitor.requeue_abandoned_jobs()
        stop_event.wait(monitor.interval)
    # Heartbeats have stopped, so the drain must end before peers declare this worker dead.
    drain_seconds = min(DRAIN_SECONDS, math.ceil(settings.worker_timeout_seconds / 2))
    DBOS.destroy(workflow_completion_timeout_sec=drain_seconds)
    with suppress(UnavailableError):
        monitor.release_worker()
