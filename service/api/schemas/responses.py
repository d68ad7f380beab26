"""Response bodies. Views build plain dicts, for speed; tests validate those against these."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from service.common import Label
from service.evaluation.separability import Separability
from service.operations.import_model import EncoderState, WeightFractions

State = Literal["queued", "running", "finished", "failed", "cancelled"]
Status = Literal["converged", "oscillating"]
# With three classes or more, each of these has one entry per class.
Weights = list[float] | list[list[float]]
PerVector = float | list[float]
MaybePerVector = float | list[float | None] | None


class Document(BaseModel):
    model_config = ConfigDict(extra="forbid")


class FieldError(Document, title="Fault"):
    pointer: str = Field(description="A JSON pointer to the field, or `/name` for a parameter.")
    detail: str


class ProblemDetails(Document, title="Problem"):
    """An error, as defined by RFC 9457."""

    title: str
    status: int
    detail: str
    errors: list[FieldError] | None = None


class InferenceError(Document):
    error: str


class Page(Document):
    next: str | None = Field(description="The URL of the next page, relative to the service.")


class Epoch(Document):
    epoch: int = Field(description="From 1.")
    mistakes: int
    weights: Weights = Field(description="At the epoch's end.")
    bias: PerVector


class History(Page):
    items: list[Epoch]


class Step(Document):
    step: int = Field(description="Counts the run's visits, from 1.")
    epoch: int
    row: int = Field(description="From 0.")
    x: list[float] = Field(description="The row, with its products if `degree` is above 1.")
    label: Label
    score: PerVector
    prediction: Label
    updated: bool
    weights: Weights = Field(description="After the visit.")
    bias: PerVector
    score_after: PerVector
    angle: MaybePerVector = Field(description="Degrees between (b, w) and (1, x); null if zero.")
    angle_after: MaybePerVector


class Steps(Page):
    items: list[Step]


class Cycle(Document):
    start_epoch: int = Field(description="The first epoch whose end weights recur.")
    period: int


class Progress(Document):
    epoch: int
    max_epochs: int
    updates: int
    mistakes: int | None = Field(description="In the latest epoch.")


class Data(Document):
    """What was read from a file."""

    rows: int
    features: int
    label: str | int | None = Field(description="The label column's name, or its index.")
    dropped_rows: int


class ModelResponse(Document, title="Model"):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "id": "065a1f0c2b3d4e9f8a7b6c5d4e3f2a1b",
                    "name": None,
                    "version": None,
                    "created_at": "2027-01-04T16:00:00Z",
                    "state": "finished",
                    "status": "converged",
                    "message": "Converged after 11 updates: epoch 6 made no mistake.",
                    "weights": [2, 1],
                    "bias": -3,
                    "classes": [0, 1],
                    "feature_names": None,
                    "epochs": 6,
                    "updates": 11,
                    "training_errors": 0,
                    "train_seconds": 0.0001,
                    "cycle": None,
                    "separable": True,
                    "arithmetic": "exact",
                    "options": {"max_epochs": 1000, "learning_rate": 1, "tie": "positive"},
                }
            ]
        }
    )

    id: str | None = Field(description="Null with `save=false`.")
    name: str | None
    version: int | None
    created_at: datetime
    state: State
    status: Status | None = Field(description="Converged if the last weights make no update.")
    message: str | None
    weights: Weights | None
    bias: PerVector | None
    classes: list[Label]
    feature_names: list[str] | None
    epochs: int | None
    updates: int | None
    training_errors: int | None = Field(description="Rows that the kept weights misclassify.")
    train_seconds: float | None
    cycle: Cycle | None
    separable: bool | None = Field(description="Null if a bounded search could not decide.")
    arithmetic: Literal["exact", "float64"]
    options: dict[str, Any] = Field(description="Every option, with its default filled in.")
    exact_weights: WeightFractions | None = Field(None, description="Of an exact average.")
    encoder: EncoderState | None = Field(None, description="Of a standardized model.")
    progress: Progress | None = Field(None, description="While queued or running.")
    error: str | None = Field(None, description="Why the run failed.")
    data: Data | None = None
    updates_per_row: list[int] | list[list[int]] | None = None
    history: History | None = None
    steps: Steps | None = None
    separability: Separability | None = None


class Models(Page):
    items: list[ModelResponse]


class Alias(Document):
    name: str
    alias: str
    version: int
    model: str


class Aliases(Page):
    items: list[Alias]


class Predictions(Document):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {"model": "065a1f0c2b3d4e9f8a7b6c5d4e3f2a1b", "predictions": [1], "scores": [0]}
            ]
        }
    )

    model: str = Field(description="The id of the model that predicted.")
    predictions: list[Label]
    scores: list[PerVector]
    angles: list[MaybePerVector] | None = Field(None, description="Degrees from (b, w) to (1, x).")
    distances: list[MaybePerVector] | None = Field(None, description="Signed, to the boundary.")
    accuracy: float | None = None
    classes: list[Label] | None = Field(None, description="The order of `confusion`.")
    confusion: list[list[int]] | None = Field(
        None, description="A row for each true class, a column for each predicted one."
    )
    data: Data | None = None


class Health(Document):
    status: Literal["ok"]
