"""Request bodies and query strings."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, create_model

from service.api.schemas.responses import ModelResponse, State, Status
from service.common import StrictModel
from service.operations.import_model import ImportParams
from service.operations.training_input import TrainParams
from service.store.refs import ID_PATTERN, Name
from service.tables.json_rows import Labels, Rows, RowsOrRow

AND_GATE = {"X": [[0, 0], [0, 1], [1, 0], [1, 1]], "y": [0, 0, 0, 1]}
DEFAULT_PAGE_SIZE = 100


def declare_examples(*bodies: Any) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": list(bodies)})


class TrainRequest(TrainParams, title="Train"):
    model_config = declare_examples(
        AND_GATE, {**AND_GATE, "y": [0, 1, 1, 0], "max_epochs": 50, "name": "xor"}
    )

    X: Rows = Field(description="Rows of numbers, or objects keyed by feature name.")
    y: Labels = Field(description="One label per row: all numbers, all strings or all booleans.")


class PredictParams(StrictModel):
    model: str = Field(description="An id, `name`, `name:3` or `name@alias`.")
    explain: bool = Field(False, description="Adds `angles` and `distances`.")


class PredictRequest(PredictParams, title="Predict"):
    model_config = declare_examples({"model": "and", "X": [[1, 1], [0, 1]]})

    X: RowsOrRow = Field(description="Rows, or one row as a flat list. Objects match by name.")
    y: Labels | None = Field(None, description="True labels. Adds `accuracy` and `confusion`.")


_IGNORED_FIELDS: dict[str, Any] = {
    name: (Any, Field(None, description="Ignored, so that a model's own JSON is accepted."))
    for name in ModelResponse.model_fields
    if name not in ImportParams.model_fields
}
ImportRequest = create_model(
    "NewModel",
    __base__=ImportParams,
    __config__=declare_examples({"weights": [2, 1], "bias": -3, "classes": [0, 1], "name": "and"}),
    **_IGNORED_FIELDS,
)


class Query(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)


Limit = Annotated[int, Field(ge=1, le=1000, description="The maximum number of items on a page.")]
Wait = Annotated[float, Field(ge=0, le=60, description="Seconds to wait for the run to end.")]
After = Annotated[int, Field(ge=0, le=10**15)]
Updated = Annotated[bool, Field(description="True lists only the steps that made an update.")]


class TrainQuery(Query):
    wait: Wait = 10
    limit: Limit = DEFAULT_PAGE_SIZE
    history_after: After = Field(0, description="The included history starts after this epoch.")
    steps_after: After = Field(0, description="The included steps start after this step.")
    updated: Updated = False


class ModelQuery(Query):
    wait: Wait = 0


class ModelsQuery(Query):
    name: Name | None = None
    state: State | None = None
    status: Status | None = None
    after: str | None = Field(None, pattern=f"^{ID_PATTERN}$", description="Older than this id.")
    limit: Limit = DEFAULT_PAGE_SIZE


class AliasesQuery(Query):
    after: Name | None = Field(None, description="Start after this alias.")
    limit: Limit = DEFAULT_PAGE_SIZE


class HistoryQuery(Query):
    after: After = Field(0, description="Start after this epoch.")
    limit: Limit | None = Field(
        None, description=f"By default {DEFAULT_PAGE_SIZE}; in CSV, everything."
    )


class StepsQuery(HistoryQuery):
    after: After = Field(0, description="Start after this step.")
    epoch: int | None = Field(None, ge=1, le=10**15, description="Only this epoch.")
    updated: Updated = False
