"""The Open Inference Protocol's messages."""

from typing import Any, Literal

from pydantic import Field

from service.api.schemas.requests import declare_examples
from service.api.schemas.responses import Document
from service.tables.tensors import InferenceMessage, InputTensor, TensorParameters


class RequestedOutput(InferenceMessage, title="WantedOutput"):
    name: Literal["predictions", "scores"]
    parameters: TensorParameters | None = None


class InferenceRequest(InferenceMessage):
    model_config = declare_examples(
        {"inputs": [{"name": "X", "shape": [2, 2], "datatype": "FP64", "data": [1, 1, 0, 1]}]}
    )

    id: str | None = None
    parameters: TensorParameters | None = None
    inputs: list[InputTensor] = Field(
        min_length=1, fail_fast=True, description="One matrix, or one column for each feature name."
    )
    outputs: list[RequestedOutput] | None = Field(None, max_length=2)


class TensorMetadata(Document):
    name: str
    datatype: str
    shape: list[int]


class OutputTensor(TensorMetadata):
    parameters: dict[str, int] | None = None
    data: list[Any] | None = None


class InferenceResponse(Document):
    model_name: str
    model_version: str | None = None
    id: str | None = None
    outputs: list[OutputTensor]


class ModelMetadata(Document):
    name: str
    versions: list[str]
    platform: str
    inputs: list[TensorMetadata]
    outputs: list[TensorMetadata]


class ServerMetadata(Document):
    name: str
    version: str
    extensions: list[str]


class Liveness(Document):
    live: bool


class ServerReadiness(Liveness):
    ready: bool


class Readiness(Document):
    name: str
    ready: bool
