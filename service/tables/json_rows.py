"""Reads `X` as JSON provides it, in lists or in objects, into a table."""

from typing import Annotated, Any

import numpy as np
import simdjson
from pydantic import PlainValidator, TypeAdapter, ValidationError, WithJsonSchema

from service.common import (
    LABEL_SCHEMA,
    Floats,
    InvalidInputError,
    Limits,
    Numbers,
    StrictModel,
    format_pointer,
    format_value,
    format_values,
)
from service.tables.table import Table

_LIST_TYPES = list, np.ndarray, simdjson.Array
_OBJECT_TYPES = dict, simdjson.Object
_NUMBERS = TypeAdapter(Numbers, config=StrictModel.model_config).validator


def validate_list(value: Any) -> Any:
    if not isinstance(value, _LIST_TYPES):
        hint = ". Put even one row in [ ]" if isinstance(value, _OBJECT_TYPES) else ""
        raise ValueError(f"Should be a list, not {format_value(value)}{hint}")
    if not len(value):
        raise ValueError("This list is empty. Send at least one row")
    return value


def _build_list_schema(*item_schemas: dict[str, Any]) -> dict[str, Any]:
    schemas = [{"type": "array", "items": item, "minItems": 1} for item in item_schemas]
    return schemas[0] if len(schemas) == 1 else {"anyOf": schemas}


# Pydantic checks only that these are lists. Their items are validated as they are converted.
_NUMBER = {"type": "number"}
_ROW = _build_list_schema(_NUMBER)
_OBJECT_ROW = {"type": "object", "additionalProperties": _NUMBER, "minProperties": 1}
_List = Annotated[Any, PlainValidator(validate_list)]
Rows = Annotated[_List, WithJsonSchema(_build_list_schema(_ROW, _OBJECT_ROW))]
RowsOrRow = Annotated[_List, WithJsonSchema(_build_list_schema(_ROW, {"type": "object"}, _NUMBER))]
Labels = Annotated[_List, WithJsonSchema(_build_list_schema(LABEL_SCHEMA))]


def read_training_rows(X: Any, y: Any, feature_names: list[str] | None, limits: Limits) -> Table:
    """Object rows follow the order of `feature_names`, or else of the first row's keys."""
    if is_flat(X):
        raise InvalidInputError("Each row is a list, even with one feature: [[1], [2]].", "/X/0")
    names = feature_names or list(dict.fromkeys(X[0])) if isinstance(X[0], _OBJECT_TYPES) else None
    if (column_count := len(names or X[0])) == 0:
        raise InvalidInputError("This row is empty. A row needs at least one feature.", "/X/0")
    return Table(
        convert_rows(X, column_count, names or feature_names, limits, forbid_extra_keys=True),
        y,
        names,
        source="json",
    )


def read_prediction_rows(
    X: Any, y: Any, column_count: int, column_names: list[str] | None, limits: Limits
) -> Table:
    if is_flat(X):
        return Table(convert_row(X, column_count), y, column_names, source="json")
    return Table(
        convert_rows(X, column_count, column_names, limits), y, column_names, source="json"
    )


def is_flat(rows: Any) -> bool:
    return not isinstance(rows[0], _LIST_TYPES + _OBJECT_TYPES)


def to_python(node: Any) -> Any:
    """Materializes a lazy simdjson node. Any other value is returned unchanged."""
    if isinstance(node, simdjson.Array):
        return node.as_list()
    return node.as_dict() if isinstance(node, simdjson.Object) else node


def convert_row(values: Any, column_count: int) -> Floats:
    _check_row_length(len(values), column_count, "/X")
    if isinstance(values, np.ndarray):
        return values[None]
    return np.array([_validate_numbers(to_python(values), (), None)])


def convert_rows(
    rows: Any,
    column_count: int,
    names: list[str] | None,
    limits: Limits,
    forbid_extra_keys: bool = False,
) -> Floats:
    """Object rows are matched to `names`. An array is returned without a copy."""
    limits.check_shape(len(rows), column_count)
    if isinstance(rows, np.ndarray):
        _check_row_length(rows.shape[1], column_count, "/X/0")
        return rows
    matrix = np.empty((len(rows), column_count))
    for index, row in enumerate(map(to_python, rows)):
        if isinstance(row, dict):
            values = _select_values(row, index, names, forbid_extra_keys)
        elif isinstance(row, list):
            values = row
        else:
            raise InvalidInputError(
                f"A row is a list of numbers or an object, not {format_value(row)}.", f"/X/{index}"
            )
        _check_row_length(len(values), column_count, f"/X/{index}")
        matrix[index] = _validate_numbers(values, (index,), None if values is row else names)
    return matrix


def _check_row_length(length: int, expected: int, pointer: str) -> None:
    if length != expected:
        raise InvalidInputError(
            f"This row has {length:,} values, and should have {expected:,}.", pointer
        )


def _validate_numbers(values: list[Any], path: tuple[int, ...], names: list[str] | None) -> Any:
    try:
        return _NUMBERS.validate_python(values)
    except ValidationError as error:
        column = int(error.errors()[0]["loc"][0])
        raise InvalidInputError(
            f"Should be a finite number, not {format_value(values[column])}.",
            format_pointer("X", *path, names[column] if names else column),
        ) from None


def _select_values(
    row: dict[str, Any], index: int, names: list[str] | None, forbid_extra_keys: bool
) -> list[Any]:
    if names is None:
        raise InvalidInputError(
            "The features have no names, so send each row as a list.", f"/X/{index}"
        )
    if missing := [name for name in names if name not in row]:
        differs_by_case = {key.casefold() for key in row} & {name.casefold() for name in missing}
        hint = " Names are case-sensitive." if differs_by_case else ""
        raise InvalidInputError(
            f"This row lacks the feature {format_values(missing)}.{hint}", f"/X/{index}"
        )
    if forbid_extra_keys and len(row) > len(names):
        extra_key = next(iter(row.keys() - names))
        raise InvalidInputError(
            f"{format_value(extra_key)} is not among the features.",
            format_pointer("X", index, extra_key),
        )
    return [row[name] for name in names]
