"""Parses a student's answer. A malformed part is recorded in `Answer.errors`, and never raises.

No error message quotes the student's input, because some platforms render feedback as HTML.
"""

import re
import sys
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

import numpy as np

from service.common import Floats

# Not a `type` alias, which pydantic would publish as a separate OpenAPI schema.
Part = Literal["weights", "bias", "status", "epochs", "updates", "history", "steps"]
PARTS: tuple[Part, ...] = get_args(Part)
_MAX_FLOAT = sys.float_info.max
_NUMERIC_STRING = re.compile(
    r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(?: ?/ ?([1-9]\d*))?", re.ASCII | re.I
)
_MAX_NUMERIC_STRING_LENGTH = 60


@dataclass(slots=True)
class Answer:
    """A missing or malformed part is None. Per-class values are concatenated in class order."""

    provided_parts: list[Part] = field(default_factory=list)
    errors: dict[Part, str] = field(default_factory=dict)
    weights: Floats | None = None
    bias: Floats | None = None
    status: str | None = None
    epoch_count: int | None = None
    update_count: int | None = None
    # `history` sets either or both of these two fields.
    mistake_counts: list[int] | None = None
    epoch_end_vectors: Floats | None = None
    steps: Floats | None = None  # If a step is malformed, the steps before it.

    @property
    def history_length(self) -> int:
        vectors = self.epoch_end_vectors
        return len(self.mistake_counts or ()) if vectors is None else len(vectors)


class _ParseError(Exception):
    """The message completes a sentence whose subject is the name of the malformed field."""


def _is_finite_number(value: Any) -> bool:
    return type(value) in (int, float) and -_MAX_FLOAT <= value <= _MAX_FLOAT


def _is_list(value: Any, length: int) -> bool:
    return type(value) is list and len(value) == length


def _parse_number(value: Any) -> float | None:
    """Also accepts a form's numeric string, such as "-3/10", and NumPy's one-element list."""
    if _is_list(value, 1):
        value = value[0]
    if type(value) is str and len(value) <= _MAX_NUMERIC_STRING_LENGTH:
        match = _NUMERIC_STRING.fullmatch(value.strip().replace("−", "-"))
        value = match and float(match[1]) / float(match[2] or 1)
    return value if _is_finite_number(value) else None


def _parse_numbers(values: Any, length: int) -> list[float] | None:
    if not _is_list(values, length):
        return None
    if all(map(_is_finite_number, values)):
        return values
    numbers = [number for number in map(_parse_number, values) if number is not None]
    return numbers if len(numbers) == length else None


def _parse_count(value: Any) -> int:
    number = _parse_number(value)
    if number is None or not 0 <= number < 2**53 or number != int(number):
        raise _ParseError("must be an integer, 0 or more")
    return int(number)


def _parse_binary_weights(value: Any, feature_count: int) -> list[float]:
    if _is_list(value, 1) and type(value[0]) is list:  # A one-row matrix, such as `coef_`.
        value = value[0]
    if not _is_list(value, feature_count):
        hint = ". Put the bias in `bias`" if _is_list(value, feature_count + 1) else ""
        raise _ParseError(f"must be a list of {feature_count} numbers, one per feature{hint}")
    if (weights := _parse_numbers(value, feature_count)) is None:
        raise _ParseError("must contain only finite numbers")
    return weights


def _parse_status(value: Any) -> str:
    status = value.strip().lower() if type(value) is str else None
    if status not in ("converged", "oscillating"):
        raise _ParseError('must be "converged" or "oscillating"')
    return status


@dataclass(frozen=True)
class AnswerParser:
    vector_count: int
    feature_count: int
    fixed_bias: Floats | None  # If the bias is not trained, steps and epochs may omit it.

    def parse_answer(self, payload: Any) -> Answer:
        answer = Answer()
        if not isinstance(payload, dict):
            advice = "Your answer must be an object (a dict) with a key for each part, such as"
            answer.errors = {} if payload is None else {p: f"{advice} `{p}`." for p in PARTS}
            return answer
        for part in PARTS:
            if payload.get(part) is not None:
                answer.provided_parts.append(part)
                try:
                    self._parse_part(answer, part, payload[part])
                except _ParseError as error:
                    answer.errors[part] = f"`{part}` {error}."
        return answer

    def _parse_part(self, answer: Answer, part: Part, value: Any) -> None:
        match part:
            case "weights":
                answer.weights = np.array(self._parse_weights(value), float)
            case "bias":
                answer.bias = np.array(self._parse_biases(value), float)
            case "status":
                answer.status = _parse_status(value)
            case "epochs":
                answer.epoch_count = _parse_count(value)
            case "updates":
                answer.update_count = _parse_count(value)
            case "history":
                self._parse_history(answer, value)
            case "steps":
                self._parse_steps(answer, value)

    def _parse_weights(self, value: Any) -> list[float]:
        if self.vector_count == 1:
            return _parse_binary_weights(value, self.feature_count)
        rows = value if _is_list(value, self.vector_count) else []
        weights = [n for row in rows for n in _parse_numbers(row, self.feature_count) or ()]
        if len(weights) != self.vector_count * self.feature_count:
            raise _ParseError(
                f"must be {self.vector_count} lists, one per class, "
                f"each of {self.feature_count} finite numbers"
            )
        return weights

    def _parse_biases(self, value: Any) -> list[float]:
        if self.vector_count == 1:
            if (bias := _parse_number(value)) is None:
                raise _ParseError("must be one finite number")
            return [bias]
        if (biases := _parse_numbers(value, self.vector_count)) is None:
            raise _ParseError(
                f"must be a list of {self.vector_count} finite numbers, one per class"
            )
        return biases

    def _parse_vector(self, item: Any, location: str) -> list[float]:
        if type(item) is not dict:
            raise _ParseError(f"needs an object with `weights` and `bias` at {location}")
        key = "weights"
        try:
            weights, key = self._parse_weights(item.get("weights")), "bias"
            if self.fixed_bias is not None and item.get("bias") is None:
                return [*weights, *self.fixed_bias]
            return weights + self._parse_biases(item.get("bias"))
        except _ParseError as error:
            raise _ParseError(f"is invalid at {location}: `{key}` {error}") from None

    def _parse_steps(self, answer: Answer, items: Any) -> None:
        if type(items) is not list:
            raise _ParseError("must be a list of objects, each with `weights` and `bias`")
        values: list[float] = []
        try:
            for step_number, item in enumerate(items, 1):
                values += self._parse_vector(item, f"step {step_number}")
        finally:
            answer.steps = np.reshape(
                np.array(values, float), (-1, self.vector_count * (self.feature_count + 1))
            )

    def _parse_history(self, answer: Answer, items: Any) -> None:
        if type(items) is not list or not items:
            raise _ParseError("must be a list with an item for each epoch")
        items = [item if type(item) is dict else {"mistakes": item} for item in items]
        vectors = []
        if any("weights" in item or "bias" in item for item in items):
            vectors = [self._parse_vector(item, f"epoch {n}") for n, item in enumerate(items, 1)]
        if not vectors or any("mistakes" in item for item in items):
            mistake_counts = []
            for epoch, item in enumerate(items, 1):
                try:
                    mistake_counts.append(_parse_count(item.get("mistakes")))
                except _ParseError as error:
                    raise _ParseError(f"is invalid at epoch {epoch}: `mistakes` {error}") from None
            answer.mistake_counts = mistake_counts
        answer.epoch_end_vectors = np.array(vectors, float) if vectors else None
