"""The /models routes: listing, importing, deleting, cancelling and aliases."""

from functools import partial
from urllib.parse import urlencode

from service.api import json_parser, routing, serializers, validation
from service.api.routing import Request, Response, build_json_response
from service.api.schemas.requests import AliasesQuery, ImportRequest, ModelQuery, ModelsQuery
from service.api.schemas.responses import Alias, Aliases, ModelResponse, Models
from service.common import InvalidInputError
from service.operations import models as operations
from service.operations.import_model import import_model
from service.store import aliases, models, refs

_register_read = partial(routing.register_route, "GET", tag="models", scope="read")
_register_write = partial(routing.register_route, tag="models", scope="write", errors=(409,))
_ALIAS_PATH = "/models/{ref}/aliases/{alias}"


@_register_read("/models", operation_id="list_models", query=ModelsQuery, responses={200: Models})
def list_models(request: Request, query: ModelsQuery) -> Response:
    """List models, newest first."""
    filters = query.model_dump(include={"name", "state", "status"}, exclude_none=True)
    database, max_size = request.services.database, request.services.limits.max_reply_cells
    records, after = models.list_records(
        database, request.space, filters, query.after, query.limit, max_size
    )
    models.wait_until_visible(records)
    url = after and "/models?" + urlencode(filters | {"limit": query.limit, "after": after})
    return build_json_response(
        {"items": list(map(serializers.serialize_model, records)), "next": url}
    )


@_register_write(
    "POST",
    "/models",
    operation_id="store_model",
    body=ImportRequest,
    headers=routing.IDEMPOTENCY_HEADER,
    responses={201: ModelResponse},
)
def store_model(request: Request) -> Response:
    """Store a model from its weights.

    A model's own JSON is accepted, and the copy predicts identically. Its run is not copied.
    """
    services, key = request.services, request.headers.get("idempotency-key")
    params = validation.validate_document(
        ImportRequest, json_parser.parse_json(request.read_body(), services.limits)
    )
    record = import_model(services, request.space, params, key)
    return build_json_response(
        serializers.serialize_model(record), 201, serializers.build_location_header(record)
    )


@_register_read(
    "/models/{ref}", operation_id="get_model", query=ModelQuery, responses={200: ModelResponse}
)
def get_model(request: Request, ref: str, query: ModelQuery) -> Response:
    """Get a model."""
    record = models.find_record(request.services.database, request.space, ref)
    record = operations.wait_for_model(request.services, record, query.wait)
    return build_json_response(serializers.serialize_model(record))


@_register_write("DELETE", "/models/{ref}", operation_id="delete_model", responses={204: None})
def delete_model(request: Request, ref: str) -> Response:
    """Delete a model, with its rows and history.

    A bare name with several versions is rejected, and so is a model that an alias points at.
    """
    operations.delete_model(request.services, request.space, ref)
    return Response(status=204)


@_register_write(
    "POST", "/models/{ref}/cancel", operation_id="cancel_run", responses={200: ModelResponse}
)
def cancel_run(request: Request, ref: str) -> Response:
    """Stop a queued or running run."""
    return build_json_response(
        serializers.serialize_model(operations.cancel_run(request.services, request.space, ref))
    )


@_register_read(
    "/models/{ref}/aliases",
    operation_id="list_aliases",
    query=AliasesQuery,
    responses={200: Aliases},
    errors=(409,),
)
def list_aliases(request: Request, ref: str, query: AliasesQuery) -> Response:
    """List the aliases of all versions of this model's name."""
    rows = aliases.list_aliases(request.services.database, request.space, ref)
    remaining = [row for row in rows if row["alias"] > (query.after or "")]
    items, url = remaining[: query.limit], None
    if len(items) < len(remaining):
        params = urlencode({"limit": query.limit, "after": items[-1]["alias"]})
        url = f"/models/{items[-1]['model']}/aliases?{params}"
    return build_json_response({"items": items, "next": url})


@_register_write("PUT", _ALIAS_PATH, operation_id="set_alias", responses={200: Alias})
def set_alias(request: Request, ref: str, alias: str) -> Response:
    """Point `name@alias` at this version."""
    record = aliases.set_alias(
        request.services.database, request.space, ref, _validate_alias(alias)
    )
    return build_json_response(
        {"name": record.name, "alias": alias, "version": record.version, "model": record.id}
    )


@_register_write("DELETE", _ALIAS_PATH, operation_id="remove_alias", responses={204: None})
def remove_alias(request: Request, ref: str, alias: str) -> Response:
    """Remove an alias from this model's name."""
    aliases.remove_alias(request.services.database, request.space, ref, _validate_alias(alias))
    return Response(status=204)


def _validate_alias(alias: str) -> str:
    try:
        return refs.validate_name(alias)
    except ValueError as error:
        raise InvalidInputError(f"{error}.", "/alias") from None
