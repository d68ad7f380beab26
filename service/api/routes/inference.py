"""The Open Inference Protocol, for clients written for KServe, Triton or MLServer."""

from functools import partial
from importlib import metadata

from service.api import json_parser, validation
from service.api.routes.monitoring import check_readiness
from service.api.routing import Request, Response, build_json_response, register_route
from service.api.schemas import inference as schemas
from service.api.tensor_responses import (
    BINARY,
    JSON_LENGTH_HEADER,
    build_inference_response,
    get_label_datatype,
)
from service.common import MalformedInputError
from service.operations.predict import CachedModel, load_model, predict_table
from service.store import models
from service.tables.tensors import read_tensors

_MODEL, _VERSION = "/v2/models/{ref}", "/v2/models/{ref}/versions/{version}"

_register = partial(register_route, tag="inference", scope="predict", is_frequent=True)
_register_health = partial(_register, "GET", scope=None)
_register_metadata = partial(
    _register, "GET", errors=(409,), responses={200: schemas.ModelMetadata}
)
_register_ready = partial(_register_metadata, responses={200: schemas.Readiness})
_register_infer = partial(
    _register,
    "POST",
    body=schemas.InferenceRequest,
    is_nonblocking=True,
    headers={JSON_LENGTH_HEADER: "With binary tensors, the length of the JSON that they follow."},
    responses={200: [schemas.InferenceResponse, BINARY]},
    errors=(409,),
)


@_register(
    "GET",
    "/v2",
    operation_id="server_metadata",
    is_frequent=False,
    responses={200: schemas.ServerMetadata},
)
def describe_server(request: Request) -> Response:
    """Describe the server."""
    document = {
        "name": "perceptron",
        "version": metadata.version("perceptron-service"),
        "extensions": ["binary_tensor_data"],
    }
    return build_json_response(document)


@_register_health(
    "/v2/health/live",
    operation_id="server_live",
    is_nonblocking=True,
    responses={200: schemas.Liveness},
)
def check_server_liveness(request: Request) -> Response:
    """Check that the process responds."""
    return build_json_response({"live": True})


@_register_health(
    "/v2/health/ready",
    operation_id="server_ready",
    responses={200: schemas.ServerReadiness},
    errors=(503,),
)
def check_server_readiness(request: Request) -> Response:
    """Check that the database accepts writes."""
    check_readiness(request)
    # The protocol's text calls this field `live`, and KServe's client reads `ready`.
    return build_json_response({"live": True, "ready": True})


@_register_metadata(_VERSION, operation_id="version_metadata")
@_register_metadata(_MODEL, operation_id="model_metadata")
def describe_model(request: Request, ref: str, version: str = "") -> Response:
    """Describe a model's tensors, and list its name's versions."""
    model_id, name, _, model = _load_version(request, ref, version)
    database = request.services.database
    versions = models.list_finished_versions(database, request.space, name) if name else []
    label_type = get_label_datatype(model.classes)
    score_shape = [-1] if len(model.weights) == 1 else [-1, len(model.weights)]
    document = {
        "name": name or model_id,
        "versions": list(map(str, versions)),
        "platform": "perceptron",
        "inputs": [{"name": "X", "datatype": "FP64", "shape": [-1, model.encoder.column_count]}],
        "outputs": [
            {"name": "predictions", "datatype": label_type, "shape": [-1]},
            {"name": "scores", "datatype": "FP64", "shape": score_shape},
        ],
    }
    return build_json_response(document)


@_register_ready(f"{_VERSION}/ready", operation_id="version_ready")
@_register_ready(f"{_MODEL}/ready", operation_id="model_ready")
def check_model_readiness(request: Request, ref: str, version: str = "") -> Response:
    """Check that a model can predict."""
    cached = _load_version(request, ref, version)
    return build_json_response({"name": cached.name or cached.id, "ready": True})


@_register_infer(f"{_VERSION}/infer", operation_id="infer_with_version")
@_register_infer(f"{_MODEL}/infer", operation_id="infer")
def infer_with_model(request: Request, ref: str, version: str = "") -> Response:
    """Predict, from JSON or binary tensors."""
    limits, body = request.services.limits, request.read_body()
    cached = _load_version(request, ref, version)
    if (json_length := get_json_length(request.headers, body)) is None:
        raise MalformedInputError(
            f"{JSON_LENGTH_HEADER} should be a number of bytes within the body."
        )
    params = validation.validate_document(
        schemas.InferenceRequest,
        json_parser.parse_json(body[:json_length], limits, rows_path=("inputs", 0, "data")),
    )
    table = read_tensors(
        params.inputs,
        memoryview(body)[json_length:],
        cached.model.encoder.column_count,
        cached.model.encoder.column_names,
        limits,
    )
    return build_inference_response(params, cached, predict_table(cached.model, table, limits))


def _load_version(request: Request, ref: str, version: str) -> CachedModel:
    return load_model(request.services, request.space, f"{ref}:{version}" if version else ref)


def get_json_length(headers: dict[str, str], body: bytes) -> int | None:
    """How many bytes precede any binary tensors. None if the header is invalid."""
    text = headers.get(JSON_LENGTH_HEADER.lower(), str(len(body)))
    return int(text) if text.isdecimal() and len(text) < 20 and int(text) <= len(body) else None
