"""Trains a model. A short run finishes within the call; a longer one continues as a job."""

import time
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from service.common import InvalidInputError, Label, Limits, UnavailableError, format_value
from service.jobs.training import TrainingJob
from service.learning import Problem, Replay, Trainer
from service.operations.idempotency import compute_digest
from service.operations.models import wait_for_model
from service.operations.services import Services
from service.operations.training_input import TrainingInput, TrainParams, resolve_input
from service.store import ModelMetadata, ModelRecord, models, runs
from service.tables import Table, labels

# A call trains for about as long as its rows took to parse, or as queueing a job would take.
_INLINE_BASE_SECONDS = 0.005
_INLINE_SECONDS_PER_ELEMENT = 30e-9
_SECONDS_PER_OPERATION = 0.5e-9
# The order in which stored digests list the fields of `TrainParams`.
DIGEST_FIELDS = (
    "max_epochs", "learning_rate", "tie", "fit_bias", "initial_weights", "initial_bias", "classes",
    "arithmetic", "feature_names", "order", "seed", "update", "keep", "multiclass", "degree",
    "standardize", "name", "initial_model", "include", "save",
)  # fmt: skip


class TrainOutput(NamedTuple):
    record: ModelRecord
    replay: Replay | None  # Set if the run finished within the call.


def train_model(
    services: Services,
    space: str,
    params: TrainParams,
    table: Table,
    idempotency_key: str | None = None,
    timeout: float = 0,
) -> TrainOutput:
    """Waits up to `timeout` seconds for a run that continues as a job."""
    started, limits = time.perf_counter(), services.limits
    training_input = resolve_input(services, space, params, table)
    problem = training_input.problem
    _check_request(params, table, problem, limits)
    metadata = ModelMetadata(
        space=space,
        name=params.name,
        options=training_input.options,
        data=table.summarize_file(),
        idempotency_key=idempotency_key,
        request_digest=_compute_digest(idempotency_key, params, table, problem),
    )
    record = ModelRecord.from_problem(metadata, problem)
    trainer = Trainer(problem, count_row_updates="updates_per_row" in (params.include or ()))
    job = TrainingJob(trainer, time.perf_counter() - started)

    if params.save:
        _train_within_time_limit(job)
        stored = _store_model(services, job, record, training_input)
        with suppress(UnavailableError):  # The job is stored, so the caller must learn its id.
            stored = wait_for_model(services, stored, timeout)
    else:
        _train_unsaved_run(job, limits)
        stored = record.apply_result(job.get_result())
    # A repeated idempotency key gives another request's record, which `trainer` did not produce.
    if not job.is_finished or stored.id != record.id:
        return TrainOutput(stored, None)
    return TrainOutput(stored, Replay(problem, trainer.trace, stored.metrics["epochs"]))


def _store_model(
    services: Services, job: TrainingJob, record: ModelRecord, training_input: TrainingInput
) -> ModelRecord:
    """Stores the model with its result if `job` has finished, or else with a queued attempt.

    Returns the stored record, which for a repeated idempotency key is the earlier one.
    """
    if job.is_finished:
        record = record.apply_result(job.get_result())
    else:
        record = replace(record, metrics={"progress": job.progress})
    with services.database.begin_write() as connection:
        if duplicate := models.find_duplicate(connection, record):
            return duplicate
        record = models.assign_version(connection, record)
        if record.name is not None:  # The name is locked, so this sees every concurrent version.
            training_input.check_version_conflicts(connection, record)
        models.insert_model(connection, record)
        if not job.is_finished:
            services.queue.enqueue_attempt(
                connection,
                *runs.insert_run(connection, record, job.get_checkpoint(), services.limits),
            )
        job.save_input(connection, record)  # The training rows.
        job.save_output(connection, record.id)  # The trace.
        models.invalidate_name(connection, record)
    return record


def _check_request(params: TrainParams, table: Table, problem: Problem, limits: Limits) -> None:
    if table.source == "json" and not (params.classes or params.initial_model):
        _check_similar_labels(problem.dataset.classes, table.y)
    if "updates_per_row" in (params.include or ()):
        limits.check_limit("max_reply_cells", problem.vector_count * problem.row_count, "/include")
    if not params.save and params.name is not None:
        raise InvalidInputError("A model that is not saved cannot have a name.", "/name")


def _check_similar_labels(classes: list[Label], y: Any) -> None:
    """A file's reader does this under `label_case`."""
    spellings: dict[str, str] = {}
    for label in (label for label in classes if isinstance(label, str)):
        if (other := spellings.setdefault(labels.normalize_label(label), label)) != label:
            raise InvalidInputError(
                f"The labels {format_value(other)} and {format_value(label)} differ only by case, "
                "spacing, a period or Unicode form. Use one spelling, or list both in `classes`.",
                f"/y/{max(y.index(other), y.index(label))}",
            )


def _compute_digest(
    key: str | None, params: TrainParams, table: Table, problem: Problem
) -> str | None:
    """Covers `initial_model` and a file as sent: a repeat may resolve them differently."""
    fields = {name: getattr(params, name) for name in DIGEST_FIELDS}
    X, names = problem.dataset.X, problem.encoder.column_names
    if table.source == "file" and not params.initial_model:
        X, names = table.X, params.feature_names or table.column_names
    elif params.name and not params.initial_model:
        fields["feature_names"] = names  # Object rows count as lists, since key order may vary.
    content = [fields, problem.dataset.classes, names]
    return compute_digest(key, params.name, content, X, problem.dataset.targets)


def _train_within_time_limit(job: TrainingJob) -> None:
    problem = job.trainer.problem
    seconds = _INLINE_BASE_SECONDS + _INLINE_SECONDS_PER_ELEMENT * problem.dataset.X.size
    # An epoch cannot be interrupted, so a long one is left to a worker.
    if _SECONDS_PER_OPERATION * problem.operations_per_epoch <= seconds:
        job.advance_for(seconds)


def _train_unsaved_run(job: TrainingJob, limits: Limits) -> None:
    """Bounded by operations, not by time, so that a busy machine gives the same response."""
    trainer = job.trainer
    while not job.advance_for(seconds=0):  # One chunk of epochs at a time.
        if trainer.epoch * trainer.problem.operations_per_epoch > limits.max_request_work:
            raise InvalidInputError(
                f"After {trainer.epoch:,} epochs this run exceeds "
                f"{limits.describe_limit('max_request_work')}. Lower `max_epochs`, or omit "
                "`save=false` to run it as a job.",
                "/save",
            )
