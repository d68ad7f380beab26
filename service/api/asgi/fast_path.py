"""Runs a cheap request's view on the event loop, which avoids a thread handoff and Flask.

The view is the one that Flask calls. Here it gets a cache that never loads, and limits that fit
the loop. A cache miss, or work beyond those limits, moves the request to a thread.
"""

import copy
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, NoReturn, override

from service.api import uploads
from service.api.routes.inference import get_json_length
from service.api.routing import CSV, Request, Route
from service.common import Limits
from service.operations.services import Services
from service.store import Cache

# These keep a view to about a millisecond.
_MAX_OBJECT_BYTES = 16_384  # JSON objects are converted one value at a time.
_LOOP_LIMITS = {
    "max_body_bytes": 2**20,
    "max_rows": 5000,
    "max_request_work": 200_000,
    "max_reply_cells": 50_000,
}


class WouldBlock(BaseException):
    """Control flow, not an error, so no `except Exception` may catch it."""


class _LoopLimits(Limits):
    @override
    def describe_limit(self, name: str) -> NoReturn:
        """Called for any exceeded limit. A thread then applies the configured one."""
        raise WouldBlock


class _NonLoadingCache(NamedTuple):
    cache: Cache

    def get_or_load(self, key: Hashable, _: Callable[[], Any]) -> Any:
        if (value := self.cache.get_cached(key)) is None:
            raise WouldBlock
        return value


def restrict_services(services: Services) -> Services:
    restricted: Any = copy.copy(services)
    restricted.cache = _NonLoadingCache(services.cache)
    lowered = {
        name: min(value, getattr(services.limits, name)) for name, value in _LOOP_LIMITS.items()
    }
    restricted.limits = _LoopLimits.model_validate(vars(services.limits) | lowered)
    return restricted


def is_eligible(route: Route, request: Request, body: bytes) -> bool:
    """Whether the request is JSON in and out, or tensors, and is cheap to parse."""
    headers = request.headers
    if len(body) > request.services.limits.max_body_bytes or "content-encoding" in headers:
        return False
    if route.accepts_files:
        is_plain_json = uploads.is_json(headers, body) and CSV not in headers.get("accept", "")
        return is_plain_json and body.find(b"{", _MAX_OBJECT_BYTES) < 0
    return body.find(b"{", _MAX_OBJECT_BYTES, get_json_length(headers, body)) < 0
