"""Reads the Open Inference Protocol's input tensors, as JSON or as bytes, into a table."""

import math
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt

from service.common import Floats, InvalidInputError, Limits, ServiceError, format_values
from service.tables import json_rows
from service.tables.table import Table

Datatype = Literal[
    "BOOL", "UINT8", "UINT16", "UINT32", "UINT64", "INT8", "INT16", "INT32", "INT64",
    "FP16", "BF16", "FP32", "FP64",
]  # fmt: skip
DTYPES = {"BOOL": "?", "BF16": "<u2"} | {
    f"{name}{bits}": f"<{code}{bits // 8}"
    for name, code in (("UINT", "u"), ("INT", "i"), ("FP", "f"))
    for bits in (8, 16, 32, 64)
}


class InferenceMessage(BaseModel):
    # Unknown fields are ignored, since other servers' clients add their own.
    model_config = ConfigDict(strict=True, frozen=True)


class TensorParameters(InferenceMessage):
    binary_data_size: NonNegativeInt | None = None
    binary_data: bool | None = None
    binary_data_output: bool | None = None


class InputTensor(InferenceMessage):
    name: str
    shape: list[NonNegativeInt] = Field(min_length=1, max_length=2)
    datatype: Datatype
    parameters: TensorParameters | None = None
    data: Any = Field(None, description="Row by row, flat or nested. Absent when binary.")


def read_tensors(
    inputs: list[InputTensor],
    binary: memoryview,
    column_count: int,
    column_names: list[str] | None,
    limits: Limits,
) -> Table:
    """`inputs` is one matrix, or one tensor per column. `binary` is the bytes after the JSON."""
    arrays = {}
    for index, tensor in enumerate(inputs):
        try:
            arrays[tensor.name], binary = _read_tensor(tensor, binary, limits)
        except (ServiceError, ValueError) as error:
            raise InvalidInputError(str(error), f"/inputs/{index}") from None
    if len(binary):
        raise InvalidInputError(f"{len(binary):,} bytes belong to no tensor.", "/inputs")
    X = arrays[inputs[0].name]
    if len(inputs) > 1 or (X.size == len(X) and inputs[0].name in (column_names or ())):
        X = _stack_columns(arrays, len(inputs), column_names)
    elif X.ndim == 1:
        X = X[:, None] if column_count == 1 else X[None]
    if X.shape[1] != column_count:
        raise InvalidInputError(f"The shape should be [rows, {column_count}].", "/inputs/0/shape")
    limits.check_shape(len(X), column_count, "/inputs")
    return Table(X, None, column_names, source="tensor")


def _read_tensor(
    tensor: InputTensor, binary: memoryview, limits: Limits
) -> tuple[Floats, memoryview]:
    """The tensor's values, and the bytes that remain for the next tensor."""
    if 0 in tensor.shape:
        raise InvalidInputError("The tensor is empty. Send at least one row.")
    limits.check_limit("max_cells", math.prod(tensor.shape))
    size = tensor.parameters.binary_data_size if tensor.parameters else None
    values = _convert_json(tensor, limits) if size is None else _decode_bytes(tensor, binary[:size])
    if not np.isfinite(values).all():
        index = np.isfinite(values.ravel()).argmin()
        raise InvalidInputError(f"The value at index {index} is not a finite number.")
    return values.reshape(tensor.shape), binary[size or 0 :]


def _decode_bytes(tensor: InputTensor, content: memoryview) -> Any:
    dtype = np.dtype(DTYPES[tensor.datatype])
    if len(content) != (size := math.prod(tensor.shape) * dtype.itemsize):
        raise InvalidInputError(
            f"`shape` and `datatype` require {size:,} bytes, but the body has {len(content):,}."
        )
    values = np.frombuffer(content, dtype)
    if tensor.datatype == "BF16":  # The upper 16 bits of a float32.
        values = (values.astype(np.uint32) << 16).view(np.float32)
    return values.astype(np.float64)


def _convert_json(tensor: InputTensor, limits: Limits) -> Floats:
    data = json_rows.validate_list(tensor.data)
    if tensor.datatype == "BOOL" and not isinstance(data, np.ndarray):
        data = _cast_booleans(json_rows.to_python(data))
    if json_rows.is_flat(data):
        return json_rows.convert_row(data, math.prod(tensor.shape))
    matrix = json_rows.convert_rows(data, tensor.shape[-1], None, limits)
    if list(matrix.shape) != tensor.shape:
        raise InvalidInputError(f"`data` has the shape {list(matrix.shape)}, not {tensor.shape}.")
    return matrix


def _cast_booleans(value: Any, depth: int = 2) -> Any:
    if type(value) is list and depth:
        return [_cast_booleans(item, depth - 1) for item in value]
    return int(value) if type(value) is bool else value


def _stack_columns(arrays: dict[str, Floats], tensor_count: int, names: list[str] | None) -> Floats:
    if names is None or len(arrays) < tensor_count:
        detail = "Send one matrix, or one tensor for each of the model's feature names."
    elif missing := [name for name in names if name not in arrays]:
        detail = f"There is no tensor for the feature {format_values(missing)}."
    elif any(not arrays[name].size == len(arrays[name]) == len(arrays[names[0]]) for name in names):
        detail = "Each feature's tensor should be one column, of the same length."
    else:
        return np.column_stack([arrays[name] for name in names])
    raise InvalidInputError(detail, "/inputs")
