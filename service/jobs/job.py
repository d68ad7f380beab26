"""The interface of a resumable computation."""

from typing import Any, Protocol

import sqlalchemy as sa

from service.evaluation.summary import TrainingSummary
from service.store import Checkpoint, ModelRecord


class Job(Protocol):
    """Deterministic: resuming from any checkpoint gives the result of an uninterrupted job."""

    @property
    def is_finished(self) -> bool: ...

    @property
    def progress(self) -> dict[str, Any]:
        """The `progress` field of the model's JSON."""

    def advance_for(self, seconds: float) -> bool:
        """Computes for about `seconds`. Returns `is_finished`."""

    def get_checkpoint(self) -> Checkpoint: ...

    def get_result(self) -> TrainingSummary:
        """Requires `is_finished`."""

    def save_input(self, connection: sa.Connection, record: ModelRecord) -> None:
        """Called once, in the transaction that inserts the model."""

    def save_output(self, connection: sa.Connection, model_id: str) -> None:
        """Stores what is new since the last call, with each checkpoint and with the result."""
