"""Converts between the API's `weights` and `bias`, and a weight matrix.

The matrix has one vector per row, with its bias last. Two classes share one vector, which the API
shows without an enclosing list.
"""

from collections.abc import Sized
from typing import Any

import numpy as np

from service.common import Floats, InvalidInputError
from service.learning.config import Weights


def count_vectors(classes: Sized) -> int:
    return 1 if len(classes) == 2 else len(classes)


def parse_weights(
    weights: Weights | None,
    bias: float | list[float],
    vector_count: int,
    feature_count: int,
    field_prefix: str = "",
) -> Floats:
    matrix = np.zeros((vector_count, feature_count + 1))
    if weights is not None:
        vectors = [weights] if vector_count == 1 else weights
        if len(vectors) != vector_count or not all(
            isinstance(vector, list) and len(vector) == feature_count and type(vector[0]) is float
            for vector in vectors
        ):
            shape = "a list" if vector_count == 1 else f"{vector_count} lists, one per class, each"
            raise InvalidInputError(
                f"Send {shape} of {feature_count} numbers, one per feature.",
                f"/{field_prefix}weights",
            )
        matrix[:, :-1] = weights
    if isinstance(bias, list) and (vector_count == 1 or len(bias) != vector_count):
        alternative = "" if vector_count == 1 else f", or {vector_count}: one per class"
        raise InvalidInputError(f"Send one number{alternative}.", f"/{field_prefix}bias")
    matrix[:, -1] = bias
    return matrix + 0.0  # Removes negative zeros: equal weights must have equal bits.


def serialize_per_vector(values: Floats) -> Any:
    return values.tolist()[0] if len(values) == 1 else values.tolist()


def serialize_weights(matrix: Floats, field_prefix: str = "") -> dict[str, Any]:
    return {
        f"{field_prefix}weights": serialize_per_vector(matrix[:, :-1]),
        f"{field_prefix}bias": serialize_per_vector(matrix[:, -1]),
    }
