"""A finished run's history, steps and separability."""

from collections.abc import Callable
from functools import partial
from typing import Any

from service.api import csv_responses, pagination
from service.api.routing import CSV, Request, Response, build_json_response, register_route
from service.api.schemas.requests import HistoryQuery, StepsQuery
from service.api.schemas.responses import Document, Epoch, History, Step, Steps
from service.common import Limits
from service.evaluation.separability import Separability, find_evidence
from service.learning import Replay
from service.store import ModelRecord, models, records, training_data

_register = partial(register_route, "GET", tag="runs", scope="read", errors=(409,))


@_register(
    "/models/{ref}/history",
    operation_id="get_history",
    query=HistoryQuery,
    responses={200: [History, CSV]},
)
def get_history(request: Request, ref: str, query: HistoryQuery) -> Response:
    """List each epoch's mistakes and the weights at its end."""
    return _respond_with_page(request, ref, query, "history", Epoch, pagination.build_history_page)


@_register(
    "/models/{ref}/steps", operation_id="get_steps", query=StepsQuery, responses={200: [Steps, CSV]}
)
def get_steps(request: Request, ref: str, query: StepsQuery) -> Response:
    """List each visit to a row, with its score, prediction and update."""
    return _respond_with_page(request, ref, query, "steps", Step, pagination.build_steps_page)


@_register(
    "/models/{ref}/separability", operation_id="get_separability", responses={200: Separability}
)
def get_separability(request: Request, ref: str) -> Response:
    """Get a separator of the rows, or the rows that prove that none exists."""
    return build_json_response(serialize_evidence(*load_run(request, ref), request.services.limits))


def load_run(request: Request, ref: str) -> tuple[ModelRecord, Replay]:
    record = models.find_record(request.services.database, request.space, ref)
    return record, training_data.load_replay(request.services.database, record)


def serialize_evidence(record: ModelRecord, replay: Replay, limits: Limits) -> dict[str, Any]:
    limits.check_limit("max_reply_cells", 2 * replay.problem.initial_weights.size)
    last_weights = replay.compute_end_weights(replay.epoch_count)
    return find_evidence(replay.problem, record.metrics["separable"], last_weights).model_dump()


def _respond_with_page(
    request: Request,
    ref: str,
    query: HistoryQuery,
    resource: str,
    item_schema: type[Document],
    build_page: Callable[..., pagination.Page],
) -> Response:
    record, replay = load_run(request, ref)
    unpaged = request.prefers_csv and query.limit is None
    page = build_page(replay, query, request.services.limits, unpaged)
    url = pagination.format_next_url(record.id, resource, query, page)
    if not request.prefers_csv:
        return build_json_response({"items": page.items, "next": url})
    items = (item.values() for item in page.items)
    return csv_responses.build_csv_response(
        item_schema.model_fields,
        items,
        records.decode_model(record),
        [("Link", f'<{url}>; rel="next"')] if url else [],
    )
