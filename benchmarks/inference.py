"""The request and response formats of each server's prediction endpoint."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from benchmarks.client import Client, Request, build_json_post, encode_json

Matrix = NDArray[np.float64]

_INFER_PATH = "/v2/models/model/infer"
_JSON_LENGTH_HEADER = "Inference-Header-Content-Length"
_DTYPES = {"INT32": "<i4", "INT64": "<i8", "FP64": "<f8"}


class Endpoint(NamedTuple):
    build_request: Callable[[Matrix], Request]
    fetch_predictions: Callable[[Client, Request], list[Any]]


def create_json_endpoint(path: str, rows_field: str = "X", **fields: str) -> Endpoint:
    return Endpoint(
        lambda X: build_json_post(path, **fields, **{rows_field: X}),
        lambda client, request: client.fetch_json(request)["predictions"],
    )


def _describe_tensor(X: Matrix) -> dict[str, Any]:
    return {"name": "X", "shape": X.shape, "datatype": "FP64"}


def _build_binary_request(X: Matrix) -> Request:
    """Encode `X` as the standard Triton client does."""
    tensor = _describe_tensor(X) | {"parameters": {"binary_data_size": X.nbytes}}
    header = encode_json({"inputs": [tensor], "parameters": {"binary_data_output": True}})
    body = header + X.tobytes()
    return Request("POST", _INFER_PATH, body, {_JSON_LENGTH_HEADER: str(len(header))})


def _fetch_binary_predictions(client: Client, request: Request) -> list[Any]:
    body, headers = client.send_request(request)
    json_length = int(headers[_JSON_LENGTH_HEADER])
    output = orjson.loads(body[:json_length])["outputs"][0]
    data = body[json_length : json_length + output["parameters"]["binary_data_size"]]
    return np.frombuffer(data, _DTYPES[output["datatype"]]).tolist()


SERVICE_JSON = create_json_endpoint("/predict", model="model")
V2_BINARY = Endpoint(_build_binary_request, _fetch_binary_predictions)
V2_JSON = Endpoint(
    lambda X: build_json_post(_INFER_PATH, inputs=[_describe_tensor(X) | {"data": X.ravel()}]),
    lambda client, request: client.fetch_json(request)["outputs"][0]["data"],
)
