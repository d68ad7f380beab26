"""The types that several layers share: arrays, labels, and strictly validated fields."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, WithJsonSchema

from service.common.errors import format_value

Floats = NDArray[np.float64]
Indices = NDArray[np.int32]
Counts = NDArray[np.int64]
Hashes = NDArray[np.uint64]


MAX_LABEL_LENGTH = 1000
LABEL_TYPE_NAMES = {bool: "a boolean", int: "a number", float: "a number", str: "a string"}
LABEL_SCHEMA = {"anyOf": [{"type": "number"}, {"type": "string"}, {"type": "boolean"}]}


class StrictModel(BaseModel):
    """Immutable. Rejects unknown fields, NaN, and "1" or true as a number."""

    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, frozen=True)


def _coerce_integer(value: Any) -> Any:
    """JSON does not distinguish 1e6 from 1000000."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def validate_label(value: Any) -> Any:
    if type(value) not in LABEL_TYPE_NAMES:
        raise ValueError(f"A label is a number, a string or a boolean, not {format_value(value)}")
    if isinstance(value, str):
        if len(value) > MAX_LABEL_LENGTH:
            raise ValueError(f"A label has at most {MAX_LABEL_LENGTH} characters")
    elif not abs(value) < 2**63:
        raise ValueError("A numeric label must be finite and below 2⁶³. Send it as a string")
    return value


COERCE_INTEGER = BeforeValidator(_coerce_integer)
FAIL_FAST = Field(fail_fast=True)  # Reports the first invalid item of a list, not every one.
Numbers = Annotated[list[float], FAIL_FAST]
Label = Annotated[
    bool | int | float | str, PlainValidator(validate_label), WithJsonSchema(LABEL_SCHEMA)
]
