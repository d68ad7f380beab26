"""Responses as CSV: one line per item, with its lists flattened into columns."""

from collections.abc import Iterable
from typing import Any

from service.api.routing import CSV, Headers, Response
from service.learning import Model
from service.tables.csv_writer import write_csv

_PER_FEATURE_FIELDS = {"x": "x", "weights": "weight"}  # Each with its columns' prefix.
_PER_CLASS_FIELDS = "weights", "bias", "score", "score_after", "angle", "angle_after", "distance"


def build_csv_response(
    fields: Iterable[str], items: Iterable[Iterable[Any]], model: Model, headers: Headers = ()
) -> Response:
    header = [name for field in fields for name in _list_column_names(field, model)]
    return Response(
        write_csv(header, map(_flatten_values, items)),
        200,
        f"{CSV}; charset=utf-8",
        headers,
    )


def _list_column_names(field: str, model: Model) -> list[str]:
    names = [_PER_FEATURE_FIELDS.get(field, field)]
    if field in _PER_CLASS_FIELDS and len(model.weights) > 1:
        names = [f"{names[0]}_{label}" for label in model.classes]
    if field in _PER_FEATURE_FIELDS:
        features = model.encoder.feature_names
        names = [f"{prefix}_{feature}" for prefix in names for feature in features]
    return names


def _flatten_values(values: Iterable[Any]) -> list[Any]:
    cells: list[Any] = []
    for value in values:
        cells += _flatten_values(value) if isinstance(value, list) else (value,)
    return cells
