"""POST /train."""

from typing import Any
from urllib.parse import urlencode

from service.api import json_parser, pagination, routing, serializers, uploads, validation
from service.api.routes.runs import serialize_evidence
from service.api.routing import Request, Response, build_json_response, register_route
from service.api.schemas.requests import HistoryQuery, StepsQuery, TrainQuery, TrainRequest
from service.api.schemas.responses import ModelResponse
from service.operations.train import TrainOutput, train_model
from service.operations.training_input import TrainParams
from service.store import records, training_data
from service.tables import Table, json_rows, readers


@register_route(
    "POST",
    "/train",
    operation_id="train",
    tag="training",
    scope="write",
    query=TrainQuery,
    body=TrainRequest,
    accepts_files=True,
    headers=routing.IDEMPOTENCY_HEADER,
    responses={200: ModelResponse, 201: ModelResponse, 202: ModelResponse},
    errors=(404, 409),
)
def train(request: Request, query: TrainQuery) -> Response:
    """Train a perceptron.

    Responds with 201 if the run ends within `wait` seconds, 202 if it continues as a job, and 200
    with `save=false`.
    """
    params, table = _parse_body(request)
    key = request.headers.get("idempotency-key")
    output = train_model(request.services, request.space, params, table, key, query.wait)
    includes = _serialize_includes(request, query, params, output)
    document = serializers.serialize_model(output.record) | includes
    if not params.save:
        return build_json_response(document | {"id": None})
    status = 202 if output.record.state in records.ACTIVE_STATES else 201
    return build_json_response(document, status, serializers.build_location_header(output.record))


def _parse_body(request: Request) -> tuple[TrainParams, Table]:
    limits, body = request.services.limits, request.read_body()
    if upload := uploads.parse_upload(request, body, TrainParams):
        return upload.params, readers.read_training_table(upload.content, upload.options, limits)
    params = validation.validate_document(TrainRequest, json_parser.parse_json(body, limits))
    return params, json_rows.read_training_rows(params.X, params.y, params.feature_names, limits)


def _serialize_includes(
    request: Request, query: TrainQuery, params: TrainParams, output: TrainOutput
) -> dict[str, Any]:
    """The fields that `include` adds, but for `updates_per_row`, which is stored."""
    record, included = output.record, set(params.include or ()) - {"updates_per_row"}
    if record.state != "finished" or not included:
        return {}
    limits, fields = request.services.limits, {}
    replay = output.replay or training_data.load_replay(request.services.database, record)

    def add_page(resource: str, build_page: Any, page_query: HistoryQuery) -> None:
        page = build_page(replay, page_query, limits)
        url = pagination.format_next_url(record.id, resource, page_query, page)
        if url and not params.save:  # Nothing is stored, so the caller sends the body again.
            next_params = {**request.params, **query.model_dump(exclude_defaults=True)}
            url = "/train?" + urlencode(next_params | {f"{resource}_after": page.next_after})
        fields[resource] = {"items": page.items, "next": url}

    if "history" in included:
        add_page(
            "history",
            pagination.build_history_page,
            HistoryQuery(after=query.history_after, limit=query.limit),
        )
    if "steps" in included:
        add_page(
            "steps",
            pagination.build_steps_page,
            StepsQuery(after=query.steps_after, limit=query.limit, updated=query.updated),
        )
    if "separability" in included:
        fields["separability"] = serialize_evidence(record, replay, limits)
    return fields
