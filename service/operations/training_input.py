"""Resolves a training request against stored models, and builds its problem."""

from typing import Any, Literal, NamedTuple

from pydantic import Field
from sqlalchemy import Connection

from service.common import ConflictError, InvalidInputError, format_values
from service.learning import Model, Problem, TrainingOptions, build_problem, weights
from service.operations.services import Services
from service.store import ModelRecord, Name, models, records
from service.tables import Table, columns

# Taken from `initial_model`, unless the request sets them.
_INHERITED_OPTIONS = "learning_rate", "tie", "fit_bias", "update", "multiclass", "arithmetic"
# A request with `initial_model` must omit these, or else match the model.
_FIXED_OPTIONS = "classes", "feature_names", "degree", "standardize"
INITIAL_MODEL_OPTIONS = (*_INHERITED_OPTIONS, *_FIXED_OPTIONS, "initial_weights", "initial_bias")


class TrainParams(TrainingOptions):
    """Every field of a training request but its rows and labels."""

    name: Name | None = Field(None, description="Makes the model this name's next version.")
    initial_model: str | None = Field(
        None, description="A stored model to continue from, with its classes, encoder and rule."
    )
    include: list[Literal["history", "steps", "updates_per_row", "separability"]] | None = Field(
        None, max_length=4, description="Extra fields for the response."
    )
    save: bool = Field(True, description="False returns a short run's result and stores nothing.")


class TrainingInput(NamedTuple):
    problem: Problem
    options: dict[str, Any]  # As the model's JSON shows them, with every default resolved.
    base: ModelRecord | None  # The version that the request continues, if it continues its name.
    has_explicit_order: bool

    def check_version_conflicts(self, connection: Connection, record: ModelRecord) -> None:
        """Rejects a version that would lose an update, or silently reorder the name's columns."""
        if self.base and (later := models.find_later_version(connection, self.base)):
            raise ConflictError(
                f"`initial_model` resolved to {record.name}:{self.base.version}, but "
                f"{record.name}:{later.version} is {later.state}, and this version would discard "
                "its updates. Retry once that version has finished."
            )
        if (names := self.problem.encoder.column_names) and not self.has_explicit_order:
            previous = models.find_column_names(connection, record.space, str(record.name))
            if (indices := _find_column_indices(names, previous)) != sorted(indices):
                raise ConflictError(
                    f"{record.name} takes its columns as {format_values(previous)}, but this "
                    f"version would take {format_values(names)}. If `initial_model` sets that "
                    "order, confirm it with `feature_names`. Otherwise retry."
                )


def resolve_input(
    services: Services, space: str, params: TrainParams, table: Table
) -> TrainingInput:
    parent = initial_model = None
    has_explicit_order = bool(params.feature_names) or (
        table.has_explicit_order and not params.initial_model
    )
    if params.initial_model is not None:
        parent = models.find_record(services.database, space, params.initial_model)
        initial_model = records.decode_model(parent)
        params = _inherit_options(params, initial_model, parent.options)
        table = _match_model_columns(table, initial_model)
    elif params.name and table.column_names and not has_explicit_order:
        with services.database.begin_read() as connection:
            previous = models.find_column_names(connection, space, params.name)
        table = _keep_column_order(table, previous, params)
    problem = build_problem(table, params, services.limits, initial_model)

    options = {name: getattr(params, name) for name in TrainingOptions.model_fields}
    options |= {"classes": problem.dataset.classes, "feature_names": problem.encoder.column_names}
    if initial_model:
        options |= weights.serialize_weights(initial_model.weights, "initial_")
    base = parent if params.initial_model == params.name else None
    return TrainingInput(
        problem, options | {"initial_model": parent and parent.id}, base, has_explicit_order
    )


def _inherit_options(params: TrainParams, model: Model, options: dict[str, Any]) -> TrainParams:
    provided = {name for name in params.model_fields_set if getattr(params, name) is not None}
    if name := min(provided & {"initial_weights", "initial_bias"}, default=None):
        raise InvalidInputError(
            f"`{name}` does not combine with `initial_model`, which sets the initial weights.",
            f"/{name}",
        )
    encoder = model.encoder
    values = model.classes, encoder.column_names, encoder.degree, encoder.scaler is not None
    fixed = {k: value for k, value in zip(_FIXED_OPTIONS, values, strict=True) if value is not None}
    for name, value in fixed.items():
        if name in provided and getattr(params, name) != value:
            formatted = format_values(value if isinstance(value, list) else [value])
            raise InvalidInputError(
                f"`initial_model` fixes `{name}` as {formatted}. Omit the field.", f"/{name}"
            )
    inherited = {name: options[name] for name in (options.keys() & _INHERITED_OPTIONS) - provided}
    return params.model_copy(update=inherited | fixed)


def _match_model_columns(table: Table, model: Model) -> Table:
    """Matches by name if both have names, and otherwise by index."""
    names, column_count = model.encoder.column_names, model.encoder.column_count
    if names and table.column_names:
        if indices := _find_column_indices(table.column_names, names):
            return table.reorder_columns(indices)
    elif table.X.shape[1] == column_count:
        return table
    raise InvalidInputError(
        f"Each row should have the {column_count:,} feature(s) of `initial_model`"
        + (f": {format_values(names)}." if names else "."),
        "/features" if table.source == "file" else "/X/0",
    )


def _keep_column_order(table: Table, previous: list[str], params: TrainParams) -> Table:
    """Callers who send a name's rows as lists depend on the order of its previous version."""
    indices = _find_column_indices(table.column_names or [], previous)
    if indices != sorted(indices) and params.initial_weights and table.source == "file":
        raise InvalidInputError(
            f"`initial_weights` could follow the file's column order or that of {params.name}, "
            f"which is {format_values(previous)}. State the order with `features`.",
            "/features",
        )
    return table.reorder_columns(indices)


def _find_column_indices(names: list[str], expected: list[str]) -> list[int]:
    """The index in `names` of each expected name. Empty unless they are the same columns."""
    if set(names) != set(expected):
        names, expected = (list(map(columns.normalize_name, item)) for item in (names, expected))
    indices = {name: index for index, name in enumerate(names)}
    is_permutation = indices.keys() == set(expected) and len(names) == len(indices) == len(expected)
    return [indices[name] for name in expected] if is_permutation else []
