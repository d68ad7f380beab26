"""The OpenAPI document, generated from the routes' declarations and their schemas.

Generated clients depend on operation ids, tags and schema names. A route declares the first two.
A schema's name is its `title`, which defaults to its class name.
"""

import inspect
import json
import re
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

import yaml
from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from service.api.routing import CSV, JSON, ROUTES, Route
from service.api.schemas.responses import InferenceError, ProblemDetails
from service.api.serializers import PROBLEM_JSON, is_inference_path
from service.operations.training_input import INITIAL_MODEL_OPTIONS
from service.store.refs import NAME_PATTERN
from service.tables.options import TableOptions

_SCHEMA_PREFIX = "#/components/schemas/"
_PATH_PARAMETERS = {  # Each one's description, pattern and example.
    "ref": (
        "An id, a name (its newest finished version), `name:3` or `name@alias`.",
        f"^{NAME_PATTERN}(:[0-9]{{1,9}}|@{NAME_PATTERN})?$",
        "and",
    ),
    "alias": ("The alias.", f"^{NAME_PATTERN}$", "production"),
    "version": ("From 1.", "^[0-9]{1,9}$", "1"),
}
_SECTION_ORDER = ["train", "predict", "models", "grade", "exercises", "v2"]
_DESCRIPTION = """Trains, stores and serves perceptrons, with results that match a hand calculation.

A service on loopback that has never had a key is open to local clients. Any other needs
`Authorization: Bearer KEY`, with the scope that each operation lists."""
_FILE_NOTE = (
    "With a file as the body, or as the form field `file`, the fields of the JSON body go in "
    "the query string or the form."
)


class _SchemaGenerator(GenerateJsonSchema):
    """Client generators make a class of every title, and treat a null default as a value."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> Any:
        json_schema = super().default_schema(schema)
        return {k: v for k, v in json_schema.items() if (k, v) != ("default", None)}


@cache
def render_yaml() -> str:
    return yaml.safe_dump(_build_document(), sort_keys=False, allow_unicode=True, width=100)


def _build_document() -> Any:
    paths: dict[str, Any] = {}
    classes: set[type[BaseModel]] = {ProblemDetails, InferenceError}
    for route in sorted((route for route in ROUTES if route.operation_id), key=_get_sort_key):
        paths.setdefault(route.path, {})[route.method.lower()] = _build_operation(route)
        for declared in (route.body, *route.responses.values()):
            classes.update(item for item in _to_list(declared) if not isinstance(item, str))
    definitions = models_json_schema(
        [(schema, "validation") for schema in sorted(classes, key=lambda item: item.__name__)],
        ref_template=_SCHEMA_PREFIX + "{model}",
        schema_generator=_SchemaGenerator,
    )[1]["$defs"]
    schemas = {schema["title"]: schema for schema in definitions.values()}
    for name in INITIAL_MODEL_OPTIONS:
        _move_default_to_description(schemas["Train"]["properties"][name])
    document = {
        "openapi": "3.1.0",
        "info": {
            "title": "Perceptron service",
            "version": version("perceptron-service"),
            "description": _DESCRIPTION,
        },
        "paths": paths,
        "components": {
            "schemas": dict(sorted(schemas.items())),
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }
    class_names = rf"(?<={_SCHEMA_PREFIX})\w+"
    return json.loads(
        re.sub(class_names, lambda match: definitions[match[0]]["title"], json.dumps(document))
    )


def _get_sort_key(route: Route) -> tuple[int, str]:
    section = route.path.split("/")[1]
    return [*_SECTION_ORDER, section].index(section), route.path


def _build_operation(route: Route) -> dict[str, Any]:
    summary, _, description = (inspect.getdoc(route.view) or "").partition("\n\n")
    paragraphs = [" ".join(description.split()), _FILE_NOTE if route.accepts_files else ""]
    operation: dict[str, Any] = {
        "operationId": route.operation_id,
        "tags": [route.tag],
        "summary": summary.rstrip("."),
        "description": "\n\n".join(filter(None, paragraphs)),
        "security": [{"key": [route.scope]}, {}] if route.scope else [],
        "parameters": _build_parameters(route),
    }
    if route.body:
        content = _build_content(route.body)
        if route.accepts_files:
            content[CSV] = {"schema": {"type": "string"}}
            content["multipart/form-data"] = {"schema": _build_form_schema(route.body)}
        operation["requestBody"] = {"required": True, "content": content}
    operation["responses"] = _build_responses(route)
    return {name: value for name, value in operation.items() if value}


def _build_parameters(route: Route) -> list[dict[str, Any]]:
    parameters: list[dict[str, Any]] = []
    details: dict[str, Any]
    for name in re.findall(r"{(\w+)}", route.path):
        description, pattern, example = _PATH_PARAMETERS[name]
        schema = {"type": "string", "pattern": pattern}
        details = {"description": description, "schema": schema, "example": example}
        parameters.append({"name": name, "in": "path", "required": True, **details})
    query = _build_field_schemas(route.query) if route.query else {}
    if route.accepts_files:
        for name, schema in _build_field_schemas(TableOptions).items():
            query[name] = _move_default_to_description(schema)
    for name, schema in query.items():
        details = {"description": schema.pop("description")} if "description" in schema else {}
        if route.query and (field := route.query.model_fields.get(name)) and field.is_required():
            details["required"] = True
        parameters.append({"name": name, "in": "query", **details, "schema": schema})
    for name, description in route.headers.items():
        details = {"description": description, "schema": {"type": "string"}}
        parameters.append({"name": name, "in": "header", **details})
    return parameters


def _build_responses(route: Route) -> dict[str, Any]:
    contents = {status: _build_content(declared) for status, declared in route.responses.items()}
    errors = {422, *route.errors}
    errors |= {401, 403, 503} if route.scope else set()
    errors |= {404} if "{" in route.path else set()
    errors |= {400, 408, 413, 429} if route.body else set()
    if is_inference_path(route.path):
        contents |= dict.fromkeys(errors - {422} | {400}, _build_content(InferenceError))
    else:
        contents |= {
            status: {PROBLEM_JSON: _build_content(ProblemDetails)[JSON]} for status in errors
        }
    responses: dict[str, Any] = {}
    for status, content in sorted(contents.items()):
        response: dict[str, Any] = {"description": HTTPStatus(status).phrase}
        if status in (201, 202):
            response["headers"] = {"Location": {"schema": {"type": "string"}}}
        responses[str(status)] = response | ({"content": content} if content else {})
    return responses


def _to_list(declared: Any) -> list[Any]:
    return [] if declared is None else declared if isinstance(declared, list) else [declared]


def _build_content(declared: Any) -> dict[str, Any]:
    items = _to_list(declared)
    refs = [{"$ref": _SCHEMA_PREFIX + item.__name__} for item in items if not isinstance(item, str)]
    content = {JSON: {"schema": {"anyOf": refs} if len(refs) > 1 else refs[0]}} if refs else {}
    return content | {
        item: {"schema": {"type": "object" if item.endswith("yaml") else "string"}}
        for item in items
        if isinstance(item, str)
    }


def _build_field_schemas(schema: type[BaseModel]) -> dict[str, Any]:
    """As parameters, which can be omitted but cannot be null."""
    fields = schema.model_json_schema(schema_generator=_SchemaGenerator)["properties"]
    for field in fields.values():
        branches = [branch for branch in field.pop("anyOf", []) if branch != {"type": "null"}]
        field.update({"anyOf": branches} if len(branches) > 1 else branches[0] if branches else {})
    return fields


def _move_default_to_description(field: dict[str, Any]) -> dict[str, Any]:
    """For fields where omission has a meaning, since generated clients send every `default`."""
    if "default" in field:
        default = json.dumps(field.pop("default"))
        field["description"] = f"{field.get('description', '')} By default {default}.".strip()
    return field


def _build_form_schema(body: type[BaseModel]) -> dict[str, Any]:
    fields = {
        name: _move_default_to_description(field)
        for name, field in _build_field_schemas(body).items()
        if field.get("type", "array") != "array"
    }
    required = [name for name in fields if body.model_fields[name].is_required()]
    return {
        "type": "object",
        "properties": {"file": {"type": "string", "format": "binary"}, **fields},
        "required": ["file", *required],
    }
