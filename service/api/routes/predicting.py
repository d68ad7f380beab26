"""POST /predict."""

from typing import Any

from service.api import csv_responses, json_parser, serializers, uploads, validation
from service.api.routing import CSV, Request, Response, build_json_response, register_route
from service.api.schemas.requests import PredictParams, PredictRequest
from service.api.schemas.responses import Predictions
from service.learning import Model
from service.operations.predict import CachedModel, PredictOutput, load_model, predict_table
from service.tables import Table, json_rows, readers

_CSV_COLUMNS = {
    "predictions": "prediction",
    "scores": "score",
    "angles": "angle",
    "distances": "distance",
}


@register_route(
    "POST",
    "/predict",
    operation_id="predict",
    tag="predicting",
    scope="predict",
    body=PredictRequest,
    accepts_files=True,
    is_nonblocking=True,
    is_frequent=True,
    responses={200: [Predictions, CSV]},
    errors=(404, 409),
)
def predict(request: Request) -> Response:
    """Predict each row's class."""
    params, cached, table = _parse_body(request)
    output = predict_table(cached.model, table, request.services.limits, params.explain)
    document = _serialize_output(cached, table, output)
    return _to_csv(document, cached.model) if request.prefers_csv else build_json_response(document)


def _parse_body(request: Request) -> tuple[PredictParams, CachedModel, Table]:
    """Also loads the model, whose columns determine how the rows are read."""
    limits, body = request.services.limits, request.read_body()
    upload = uploads.parse_upload(request, body, PredictParams)
    params = (
        upload.params
        if upload
        else validation.validate_document(PredictRequest, json_parser.parse_json(body, limits))
    )
    cached = load_model(request.services, request.space, params.model)
    count, names = cached.model.encoder.column_count, cached.model.encoder.column_names
    if upload:
        table = readers.read_prediction_table(
            upload.content,
            upload.options,
            limits,
            feature_names=names,
            feature_count=count,
            classes=cached.model.classes,
        )
    else:
        table = json_rows.read_prediction_rows(params.X, params.y, count, names, limits)
    return params, cached, table


def _serialize_output(cached: CachedModel, table: Table, output: PredictOutput) -> dict[str, Any]:
    document: dict[str, Any] = {"model": cached.id}
    if data := table.summarize_file():
        document["data"] = data
    document["predictions"] = cached.model.decode_labels(output.class_indices)
    document["scores"] = serializers.serialize_per_row(output.scores)
    if output.angles is not None and output.distances is not None:
        document["angles"] = serializers.serialize_per_row(output.angles)
        document["distances"] = serializers.serialize_per_row(output.distances)
    if (confusion := output.confusion) is not None:
        document |= {
            "accuracy": confusion.trace() / len(table.X),
            "classes": cached.model.classes,
            "confusion": confusion,
        }
    return document


def _to_csv(document: dict[str, Any], model: Model) -> Response:
    columns = {name: document[field] for field, name in _CSV_COLUMNS.items() if field in document}
    lists = [column if isinstance(column, list) else column.tolist() for column in columns.values()]
    return csv_responses.build_csv_response(
        columns, zip(*lists, strict=True), model, [("X-Model-Id", document["model"])]
    )
