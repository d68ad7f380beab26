"""The DBOS queue, in the service's own database. Each attempt of a job is one workflow."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import sqlalchemy as sa
from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer

from service.store import Attempt, Database, migrate, translate_outages

# These five names are stored. DBOS runs a workflow only under the version that enqueued it.
APPLICATION_NAME, APPLICATION_VERSION = "perceptron", "1"
WORKFLOW_NAME, STEP_NAME, _QUEUE_NAME = "train", "take_turn", "training"
_POLL_SECONDS = 0.05
_DEQUEUED_STATUSES = ["PENDING", "SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]


def _format_workflow_id(attempt: Attempt) -> str:
    return f"{attempt.model_id}.{attempt.number}"


class Queue:
    def __init__(self, database: Database) -> None:
        self.database = database

    @cached_property
    def _client(self) -> DBOSClient:
        return DBOSClient(
            system_database_engine=self.database.engine,
            serializer=DBOSPortableJSONSerializer(),
            application_name=APPLICATION_NAME,
            retry_connection_errors=False,
            lazy=True,
        )

    def migrate_database(self) -> None:
        """Migrates the service's tables and DBOS's, and registers the queue."""
        with migrate.acquire_migration_lock(self.database), translate_outages():
            migrate.upgrade_schema(self.database)
            DBOS.migrate(self.database.engine.url.render_as_string(hide_password=False))
            # One attempt at a time per worker, so a job that crashes it affects no other job.
            self._client.register_queue(
                _QUEUE_NAME, worker_concurrency=1, polling_interval_sec=_POLL_SECONDS
            )

    def enqueue_attempt(self, connection: sa.Connection, attempt: Attempt, priority: int) -> None:
        options: Any = {
            "workflow_name": WORKFLOW_NAME,
            "queue_name": _QUEUE_NAME,
            "workflow_id": _format_workflow_id(attempt),
            "app_version": APPLICATION_VERSION,
            "priority": priority,
        }
        self._client.enqueue_in_transaction(connection, options, *attempt)

    def iter_dequeued(self) -> Iterator[tuple[Attempt, str | None]]:
        """Each attempt that has left the queue, with its worker's id if it has not ended."""
        for workflow in self._list_workflows(status=_DEQUEUED_STATUSES, name=WORKFLOW_NAME):
            model_id, number = workflow.workflow_id.split(".")
            worker_id = workflow.executor_id if workflow.status == "PENDING" else None
            yield (Attempt(model_id, int(number)), worker_id)

    def delete_attempts(self, attempts: Iterable[Attempt]) -> None:
        self._delete_workflows(list(map(_format_workflow_id, attempts)))

    def delete_model_attempts(self, model_ids: Iterable[str]) -> None:
        workflows = self._list_workflows(workflow_id_prefix=list(model_ids))
        self._delete_workflows([workflow.workflow_id for workflow in workflows])

    def _list_workflows(self, **filters: Any) -> list[Any]:
        with translate_outages():
            return self._client.list_workflows(load_input=False, load_output=False, **filters)

    def _delete_workflows(self, workflow_ids: list[str]) -> None:
        if workflow_ids:
            with translate_outages():
                self._client.delete_workflows(workflow_ids)
