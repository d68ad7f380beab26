"""The errors that the service reports, each with its HTTP status, and their message formatting."""

import json
from collections.abc import Iterable
from typing import Any, Self


class ServiceError(Exception):
    """`detail` gives the cause and the fix; `pointer` is the field, as in `/X/3/1`."""

    status = 500

    def __init__(self, detail: str, pointer: str | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.field_errors = [] if pointer is None else [(pointer, detail)]

    def add_prefix(self, prefix: str) -> Self:
        """Prefixes each pointer, for a body that is one field of another."""
        self.field_errors = [(prefix + pointer, detail) for pointer, detail in self.field_errors]
        return self


class MalformedInputError(ServiceError):
    status = 400


class AuthenticationError(ServiceError):
    status = 401


class ForbiddenError(ServiceError):
    status = 403


class NotFoundError(ServiceError):
    status = 404


class RequestTimeoutError(ServiceError):
    status = 408


class ConflictError(ServiceError):
    status = 409


class TooLargeError(ServiceError):
    status = 413


class InvalidInputError(ServiceError):
    status = 422


class TooManyRequestsError(ServiceError):
    status = 429


class UnavailableError(ServiceError):
    status = 503


def format_value(value: Any) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 80 else text[:79] + "…"


def format_values(values: Iterable[Any]) -> str:
    return format_list(map(format_value, values))


def format_pointer(*path: Any) -> str:
    return "".join("/" + str(part)[:200].replace("~", "~0").replace("/", "~1") for part in path)


def quote_value(value: str) -> str:
    return repr(value if len(value) <= 40 else value[:40] + "…")


def format_list(items: Iterable[object]) -> str:
    texts = [str(item) for item in items]
    return ", ".join(texts[:20]) + (f" and {len(texts) - 20:,} more" if len(texts) > 20 else "")
