"""Predictions as the Open Inference Protocol's output tensors, in JSON or as bytes."""

from typing import Any

import numpy as np

from service.api import routing, serializers
from service.api.schemas.inference import InferenceRequest, RequestedOutput
from service.common import Indices, Label
from service.operations.predict import CachedModel, PredictOutput
from service.tables.tensors import DTYPES

BINARY = "application/octet-stream"
JSON_LENGTH_HEADER = "Inference-Header-Content-Length"
_DEFAULT_OUTPUTS = [RequestedOutput(name="predictions"), RequestedOutput(name="scores")]


def build_inference_response(
    params: InferenceRequest, cached: CachedModel, output: PredictOutput
) -> routing.Response:
    model, indices, scores = (
        cached.model,
        output.class_indices,
        serializers.serialize_per_row(output.scores),
    )
    is_binary_default = bool(params.parameters and params.parameters.binary_data_output)
    tensors, buffers = [], []
    for requested in params.outputs or _DEFAULT_OUTPUTS:
        override = requested.parameters and requested.parameters.binary_data
        is_binary = is_binary_default if override is None else override
        data: Any
        if requested.name == "scores":
            datatype, shape = "FP64", scores.shape
            data = scores.astype("<f8", copy=False).tobytes() if is_binary else scores.ravel()
        else:
            datatype, shape = get_label_datatype(model.classes), indices.shape
            data = (
                _pack_labels(model.classes, indices) if is_binary else model.decode_labels(indices)
            )
        content = {"parameters": {"binary_data_size": len(data)}} if is_binary else {"data": data}
        tensors.append({"name": requested.name, "datatype": datatype, "shape": shape, **content})
        buffers += [data] if is_binary else []
    document = {"model_name": cached.name or cached.id, "outputs": tensors}
    if cached.version:
        document["model_version"] = str(cached.version)
    if params.id is not None:
        document["id"] = params.id
    response = routing.build_json_response(document)
    if not buffers:
        return response
    return routing.Response(
        b"".join([response.body, *buffers]),
        200,
        BINARY,
        [(JSON_LENGTH_HEADER, str(len(response.body)))],
    )


def get_label_datatype(classes: list[Label]) -> str:
    types = set(map(type, classes))
    return "FP64" if float in types else {str: "BYTES", bool: "BOOL", int: "INT64"}[types.pop()]


def _pack_labels(classes: list[Label], indices: Indices) -> bytes:
    if (datatype := get_label_datatype(classes)) != "BYTES":
        return np.array(classes, DTYPES[datatype])[indices].tobytes()
    encoded = [str(label).encode() for label in classes]
    with_lengths = [len(text).to_bytes(4, "little") + text for text in encoded]
    return b"".join(map(with_lengths.__getitem__, indices.tolist()))
