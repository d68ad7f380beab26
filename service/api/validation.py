"""Validates a document, and rewords pydantic's errors to name the field and the fix."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from service.common import InvalidInputError, format_pointer, format_value

Path = tuple[Any, ...]

_MAX_REPORTED_ERRORS = 20
_MAX_INSPECTED_ERRORS = 10_000  # Past this, even listing them takes much time and memory.
# What scikit-learn and textbooks call our fields.
_SYNONYMS = {
    "epochs": "max_epochs",
    "max_iter": "max_epochs",
    "n_iter": "max_epochs",
    "eta": "learning_rate",
    "eta0": "learning_rate",
    "lr": "learning_rate",
    "fit_intercept": "fit_bias",
    "random_state": "seed",
    "shuffle": "order",
    "labels": "y",
    "model_id": "model",
}


def validate_document[Schema: BaseModel](schema: type[Schema], document: Any) -> Schema:
    try:
        return schema.model_validate(document)
    except ValidationError as error:
        raise _convert_error(schema, document, error) from None


def describe_unknown_name(name: str, known_names: Iterable[str], kind: str = "field") -> str:
    if name == "wait" and kind == "field":
        return "`wait` goes in the URL, as in /train?wait=60."
    by_lowercase = {candidate.lower(): candidate for candidate in known_names}
    lowercase, prefix = name[:100].lower(), f"There is no {kind} {format_value(name)}."
    if matches := get_close_matches(_SYNONYMS.get(lowercase, lowercase), by_lowercase, 1, 0.5):
        return f"{prefix} Did you mean `{by_lowercase[matches[0]]}`?"
    return f"{prefix} This takes: {', '.join(by_lowercase.values()) or 'none'}."


def _convert_error(
    schema: type[BaseModel], document: Any, error: ValidationError
) -> InvalidInputError:
    if error.error_count() > _MAX_INSPECTED_ERRORS:
        detail = f"{error.error_count():,} fields are unknown or invalid."
        return InvalidInputError(f"{detail} This takes: {', '.join(schema.model_fields)}.", "")
    by_path: dict[Path, list[Any]] = {}
    for item in error.errors(include_url=False):
        by_path.setdefault(_find_path(document, item), []).append(item)
    # Of a union's branches, the one that got furthest into the value gives the best error.
    prefixes = {path[:length] for path in by_path for length in range(len(path))}
    furthest: dict[Path, Path] = {}
    for path in by_path:
        field = tuple(part for part in path if isinstance(part, str))
        if path not in prefixes:
            furthest[field] = max(path, furthest.get(field, path))
    field_errors = [
        (format_pointer(*path), _describe_errors(schema, path, by_path[path]))
        for path in list(furthest.values())[:_MAX_REPORTED_ERRORS]
    ]
    converted = InvalidInputError(field_errors[0][1])
    converted.field_errors = field_errors
    return converted


def _find_path(document: Any, error: Any) -> Path:
    """An error's location, without the names of the union branches that were tried."""
    path = []
    for part in error["loc"]:
        if (isinstance(document, dict) and part in document) or (
            isinstance(document, list) and isinstance(part, int)
        ):
            path.append(part)
            document = document[part]
    return (*path, error["loc"][-1]) if error["type"] == "missing" else tuple(path)


def _list_field_names(annotation: Any, path: Path) -> list[str]:
    if not (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
        return [name for inner in get_args(annotation) for name in _list_field_names(inner, path)]
    if not (fields := [part for part in path if part in annotation.model_fields]):
        return list(annotation.model_fields)
    return _list_field_names(annotation.model_fields[fields[0]].annotation, tuple(fields[1:]))


def _describe_errors(schema: type[BaseModel], path: Path, errors: list[Any]) -> str:
    message, value = errors[0]["msg"], errors[0]["input"]
    match errors[0]["type"]:
        case "missing":
            return "This field is required."
        case "extra_forbidden":
            return describe_unknown_name(path[-1], _list_field_names(schema, path[:-1]))
        case "value_error":
            return f"{errors[0]['ctx']['error']}."
        case "model_type":
            return f"Should be an object, not {format_value(value)}."
    if message.startswith(prefix := "Input should be "):
        expected = dict.fromkeys(error["msg"].removeprefix(prefix) for error in errors)
        return f"Should be {' or '.join(expected)}, not {format_value(value)}."
    return f"{message.replace(' after validation', '')}."
