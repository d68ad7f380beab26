"""A model's training rows and trace, from which its history is replayed."""

import zlib
from collections.abc import Iterator
from itertools import batched
from typing import Any

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from service.common import ConflictError
from service.features import Dataset
from service.learning import Cycle, Problem, Replay, Trace, TrainingConfig, kernel, weights
from service.store import records, refs
from service.store.database import Database
from service.store.schema import segments, select_columns, training_rows

_ELEMENTS_PER_PART, _PARTS_PER_INSERT = 2**17, 4
_NEGATIVE_ZERO = -(2**31)  # Represents -0.0 among integers, so that every bit round-trips.
_INSERT_PARTS, _INSERT_SEGMENT = training_rows.insert(), segments.insert()


def _iter_parts(problem: Problem, as_integers: bool) -> Iterator[NDArray[Any]]:
    yield problem.dataset.targets.astype("<i4", copy=False)
    values = (problem.scaled.rows if as_integers else problem.dataset.X).ravel()
    for start in range(0, len(values), _ELEMENTS_PER_PART):
        source = values[start : start + _ELEMENTS_PER_PART]
        part = source.astype("<i4" if as_integers else "<f8", copy=False)
        if as_integers:
            part[source.view(np.uint64) == 2**63] = _NEGATIVE_ZERO
        yield part


def save_rows(connection: sa.Connection, record: records.ModelRecord, problem: Problem) -> None:
    parts = enumerate(_iter_parts(problem, as_integers=record.row_unit is not None))
    rows = ({"model_id": record.id, "part": i, "content": part.data.cast("B")} for i, part in parts)
    for batch in batched(rows, _PARTS_PER_INSERT, strict=False):
        connection.execute(_INSERT_PARTS, batch)


def _load_dataset(database: Database, record: records.ModelRecord) -> Dataset:
    encoder = records.decode_encoder(record)
    query = sa.select(training_rows.c.content).filter_by(model_id=record.id)
    with database.begin_read() as connection:
        parts = connection.execute(query.order_by(training_rows.c.part)).scalars()
        targets = np.frombuffer(next(parts, b""), "<i4").astype(np.int32)
        if not len(targets):  # The model was deleted after `record` was read.
            raise refs.Ref.from_text(record.id).build_not_found_error()
        X, offset = np.empty((len(targets), encoder.column_count)), 0
        for part in parts:
            values = np.frombuffer(part, "<i4" if record.row_unit else "<f8")
            if record.row_unit:
                values = np.where(values == _NEGATIVE_ZERO, -0.0, values / record.row_unit)
            X.ravel()[offset : offset + len(values)] = values
            offset += len(values)
    return Dataset(encoder, X, targets, record.inputs["classes"])


def load_problem(database: Database, record: records.ModelRecord) -> Problem:
    if record.rule_version is None:
        raise ConflictError("This model's weights were imported, so it has no run.")
    if record.rule_version > kernel.RULE_VERSION:
        raise ConflictError("A newer release trained this model. Upgrade to read its run.")
    dataset, options = _load_dataset(database, record), record.options
    initial_weights = weights.parse_weights(
        options["initial_weights"],
        options["initial_bias"],
        weights.count_vectors(dataset.classes),
        dataset.encoder.feature_count,
    )
    return Problem.from_dataset(
        dataset, TrainingConfig.model_validate(options, extra="ignore"), initial_weights
    )


def append_trace(
    connection: sa.Connection, model_id: str, trace: Trace, after_epoch: int, is_final: bool
) -> None:
    """Stores the epochs after `after_epoch`. Only an unfinished run keeps its weight hashes."""
    epochs = [epoch for epoch in trace.snapshots if epoch > after_epoch]
    mistake_counts, hashes = trace.mistake_counts[after_epoch:], trace.weight_hashes[after_epoch:]
    segment = {
        "model_id": model_id,
        "after_epoch": after_epoch,
        "mistake_counts": zlib.compress(mistake_counts.astype("<i8").tobytes(), 1),
        "snapshot_epochs": np.array(epochs, "<i4").tobytes(),
        "snapshots": records.encode_floats(*(trace.snapshots[epoch] for epoch in epochs)),
        "weight_hashes": None if is_final else hashes.astype("<u8").tobytes(),
    }
    if len(mistake_counts):
        connection.execute(_INSERT_SEGMENT, segment)
    if is_final and after_epoch:
        connection.execute(
            segments.update().filter_by(model_id=model_id).values(weight_hashes=None)
        )


def load_trace(database: Database, record: records.ModelRecord, problem: Problem) -> Trace:
    query = select_columns(segments.c).filter_by(model_id=record.id)
    with database.begin_read() as connection:
        rows = connection.execute(query.order_by(segments.c.after_epoch)).all()
    mistake_counts = b"".join(zlib.decompress(row.mistake_counts) for row in rows)
    hashes = b"".join(row.weight_hashes or b"" for row in rows)
    epochs = np.frombuffer(b"".join(row.snapshot_epochs for row in rows), "<i4")
    snapshots = records.decode_floats(b"".join(row.snapshots for row in rows))
    snapshots = snapshots.reshape(len(epochs), *problem.initial_weights.shape)
    cycle = record.metrics.get("cycle")
    return Trace(
        mistake_counts=np.frombuffer(mistake_counts, "<i8").astype(np.int64),
        weight_hashes=np.frombuffer(hashes, "<u8").astype(np.uint64),
        snapshots=dict(zip(epochs.tolist(), snapshots, strict=True)),
        cycle=Cycle(**cycle) if cycle else None,
    )


def load_replay(database: Database, record: records.ModelRecord) -> Replay:
    records.check_finished(record.state)
    problem = load_problem(database, record)
    trace = load_trace(database, record, problem)
    if not len(trace.mistake_counts):
        raise refs.Ref.from_text(record.id).build_not_found_error()
    return Replay(problem, trace, record.metrics["epochs"])
