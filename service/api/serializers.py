"""Models and errors as the JSON that users see."""

from datetime import UTC, datetime
from http import HTTPStatus
from typing import Any

import orjson

from service.api.routing import Headers, Response, build_json_response
from service.common import Floats, ServiceError
from service.learning.weights import serialize_weights
from service.store.records import ModelRecord, decode_model

_METRICS = "epochs", "updates", "training_errors", "train_seconds", "cycle", "separable"


def serialize_model(record: ModelRecord) -> dict[str, Any]:
    document = {
        "id": record.id,
        "name": record.name,
        "version": record.version,
        "created_at": f"{datetime.fromtimestamp(record.created_at, UTC):%Y-%m-%dT%H:%M:%SZ}",
        "state": record.state,
        "status": record.status,
        "message": None,
        "weights": None,
        "bias": None,
        "classes": record.inputs["classes"],
        "feature_names": record.inputs["feature_names"],
        **dict.fromkeys(_METRICS),
        "arithmetic": record.arithmetic,
        "options": record.options,
        **record.metrics,
    }
    if record.state == "finished":
        model = decode_model(record)
        document |= serialize_weights(model.weights)
        # A copy of the model needs these two to predict identically, and to keep its z-scores.
        if (exact := model.exact_weights) and len(exact.divisors) > 1:  # A mean.
            numerators = [list(map(str, vector)) for vector in exact.list_numerators()]
            document["exact_weights"] = {
                "numerators": numerators,
                "denominator": str(exact.denominator),
            }
        if scaler := model.encoder.scaler:
            document["encoder"] = scaler._asdict()
    if record.data:
        document["data"] = record.data
    return document


def serialize_per_row(values: Floats) -> Floats:
    """With two classes a row has one value, which is shown without an enclosing list."""
    return values.ravel() if values.shape[1] == 1 else values


def build_location_header(record: ModelRecord) -> Headers:
    return [("Location", f"/models/{record.id}")]


PROBLEM_JSON = "application/problem+json"
_RETRY_AFTER = [("Retry-After", "2")]
_HEADERS = {401: [("WWW-Authenticate", "Bearer")], 429: _RETRY_AFTER, 503: _RETRY_AFTER}


def is_inference_path(path: str) -> bool:
    return path == "/v2" or path.startswith("/v2/")


def build_error_response(error: ServiceError, path: str) -> Response:
    status, headers, field_errors = error.status, _HEADERS.get(error.status, []), error.field_errors
    messages = [f"{pointer}: {text}" if pointer else text for pointer, text in field_errors]
    detail = " ".join(messages) or error.detail
    if is_inference_path(path):
        return build_json_response({"error": detail}, 400 if status == 422 else status, headers)
    problem = {"title": HTTPStatus(status).phrase, "status": status, "detail": detail}
    if field_errors:
        problem["errors"] = [{"pointer": pointer, "detail": text} for pointer, text in field_errors]
    return Response(orjson.dumps(problem), status, PROBLEM_JSON, headers)
