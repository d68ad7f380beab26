"""One training run as a `Job`."""

import io
import time
from typing import Any, Self

import numpy as np
import sqlalchemy as sa

from service.evaluation.summary import TrainingSummary, summarize_run
from service.learning import Trainer
from service.store import Checkpoint, Database, ModelRecord, training_data


class TrainingJob:
    def __init__(self, trainer: Trainer, seconds: float) -> None:
        self.trainer, self._seconds, self._saved_epoch = trainer, seconds, trainer.epoch

    @classmethod
    def from_checkpoint(
        cls, database: Database, record: ModelRecord, checkpoint: Checkpoint
    ) -> Self:
        problem = training_data.load_problem(database, record)
        trace = training_data.load_trace(database, record, problem)
        arrays = dict(np.load(io.BytesIO(checkpoint.content), allow_pickle=False))
        return cls(Trainer.from_checkpoint(problem, arrays, trace), checkpoint.seconds)

    @property
    def is_finished(self) -> bool:
        return self.trainer.is_finished

    @property
    def progress(self) -> dict[str, Any]:
        mistake_counts = self.trainer.trace.mistake_counts
        return {
            "epoch": self.trainer.epoch,
            "max_epochs": self.trainer.problem.config.max_epochs,
            "updates": int(mistake_counts.sum()),
            "mistakes": int(mistake_counts[-1]) if len(mistake_counts) else None,
        }

    def advance_for(self, seconds: float) -> bool:
        started = time.perf_counter()
        is_finished = self.trainer.train(seconds)
        self._seconds += time.perf_counter() - started
        return is_finished

    def get_checkpoint(self) -> Checkpoint:
        buffer = io.BytesIO()
        np.savez(buffer, allow_pickle=False, **self.trainer.get_checkpoint())
        return Checkpoint(buffer.getvalue(), self._seconds)

    def get_result(self) -> TrainingSummary:
        started = time.perf_counter()
        result = self.trainer.get_result()
        return summarize_run(self.trainer, result, self._seconds + time.perf_counter() - started)

    def save_input(self, connection: sa.Connection, record: ModelRecord) -> None:
        training_data.save_rows(connection, record, self.trainer.problem)

    def save_output(self, connection: sa.Connection, model_id: str) -> None:
        training_data.append_trace(
            connection, model_id, self.trainer.trace, self._saved_epoch, self.is_finished
        )
        self._saved_epoch = self.trainer.epoch
