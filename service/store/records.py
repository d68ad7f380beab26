"""A row of `models`, and its conversion to and from a `Model`. Stored arrays are little-endian."""

import time
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from service.common import ConflictError, Floats, Label
from service.evaluation.summary import TrainingSummary
from service.features import Encoder, Scaler
from service.learning import ExactWeights, Model, Problem, kernel
from service.store.refs import generate_id

ACTIVE_STATES = ("queued", "running")


def decode_floats(content: bytes) -> Floats:
    return np.frombuffer(content, "<f8").astype(np.float64)


def encode_floats(*arrays: Floats) -> bytes:
    return b"".join(array.astype("<f8", copy=False).tobytes() for array in arrays)


def decode_encoder(row: Any) -> Encoder:
    """`row` is a `ModelRecord`, or a database row with its `inputs` and `scaler`."""
    scaler = Scaler(*decode_floats(row.scaler).reshape(2, -1)) if row.scaler else None
    return Encoder(row.inputs["columns"], row.inputs["feature_names"], row.inputs["degree"], scaler)


def decode_model(row: Any) -> Model:
    """`row` also has `state`, `weights` and `exact_weights`."""
    check_finished(row.state)
    encoder, exact = decode_encoder(row), None
    weights = decode_floats(row.weights).reshape(-1, encoder.feature_count + 1)
    if row.exact_weights is not None:
        values = decode_floats(row.exact_weights)
        high, low = values[: 2 * weights.size].reshape(2, *weights.shape)
        exact = ExactWeights(high, low, values[2 * weights.size :])
    return Model(encoder, weights, exact, row.inputs["classes"], row.inputs["tie"])


def check_finished(state: str) -> None:
    if state != "finished":
        hint = (
            "Wait with GET /models/{id}?wait=60." if state in ACTIVE_STATES else "Train it again."
        )
        raise ConflictError(f"This model's run has not finished: its state is {state}. {hint}")


@dataclass(frozen=True, kw_only=True)
class ModelMetadata:
    """The columns that come from the request, and not from training."""

    space: str
    name: str | None
    options: dict[str, Any]
    data: dict[str, Any] | None = None
    idempotency_key: str | None = None
    request_digest: str | None = None


@dataclass(frozen=True, kw_only=True)
class ModelRecord(ModelMetadata):
    id: str
    version: int | None = None
    created_at: float
    ended_at: float | None = None
    state: str = "queued"
    status: str | None = None
    size: int
    arithmetic: str
    rule_version: int | None = None
    row_unit: float | None = None
    inputs: dict[str, Any]
    scaler: bytes | None
    metrics: dict[str, Any] = field(default_factory=dict)
    weights: bytes | None = None
    exact_weights: bytes | None = None

    @classmethod
    def from_problem(cls, metadata: ModelMetadata, problem: Problem) -> Self:
        scaled, config = problem.scaled, problem.config
        fits_int32 = (
            scaled.is_exact and problem.encoder.degree == 1 and scaled.max_magnitude < 2**31
        )
        order_length = len(config.order) if isinstance(config.order, list) else 0
        return cls(
            **_build_columns(metadata, problem.encoder, problem.dataset.classes, config.tie),
            size=2 * problem.initial_weights.size + order_length,
            arithmetic="exact" if scaled.is_exact else "float64",
            rule_version=kernel.RULE_VERSION,
            row_unit=scaled.unit if fits_int32 else None,
        )

    @classmethod
    def from_model(cls, metadata: ModelMetadata, model: Model) -> Self:
        return cls(
            **_build_columns(metadata, model.encoder, model.classes, model.tie),
            **_build_finished_columns(model),
            size=model.weights.size,
            arithmetic="exact" if model.exact_weights else "float64",
        )

    def apply_result(self, summary: TrainingSummary) -> Self:
        return replace(
            self,
            **_build_finished_columns(summary.model),
            status=summary.status,
            metrics=summary.metrics,
            size=self.size + np.size(summary.metrics.get("updates_per_row", ())),
        )


def _build_columns(
    metadata: ModelMetadata, encoder: Encoder, classes: list[Label], tie: str
) -> dict[str, Any]:
    now = time.time()
    inputs = {
        "columns": encoder.column_count,
        "classes": classes,
        "feature_names": encoder.column_names,
        "degree": encoder.degree,
        "tie": tie,
    }
    return dict(
        vars(metadata),
        id=generate_id(now),
        created_at=now,
        inputs=inputs,
        scaler=encode_floats(*encoder.scaler) if encoder.scaler else None,
    )


def _build_finished_columns(model: Model) -> dict[str, Any]:
    return {
        "state": "finished",
        "ended_at": time.time(),
        "weights": encode_floats(model.weights),
        "exact_weights": encode_floats(*model.exact_weights) if model.exact_weights else None,
    }
