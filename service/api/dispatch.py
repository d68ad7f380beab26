"""Everything that happens around a view: authorization, errors, metrics and logging."""

import logging
import random
import re
import time
from typing import Any

from service import logs
from service.api import access, metrics, serializers, uploads, validation
from service.api.routing import Request, Response, Route
from service.common import InvalidInputError, ServiceError, format_pointer
from service.store import keys

log = logging.getLogger("service.requests")

_REQUEST_ID = re.compile(r"[\w.:-]{1,128}", re.ASCII)
_EMPTY_BODIES = b"", b"{}", b"null", b'""'  # What clients send when they have no body.


def dispatch_request(
    route: Route | None,
    request: Request,
    path_params: dict[str, Any],
    error: ServiceError | None = None,
) -> Response:
    """`error` is one raised while routing or reading the request. Without it, `route` is set."""
    started, request_id = time.perf_counter(), request.headers.get("x-request-id")
    if not (request_id and _REQUEST_ID.fullmatch(request_id)):
        request_id = f"{random.getrandbits(64):016x}"
    with logs.request_id.set(request_id):
        try:
            if error or not route:
                raise error or AssertionError
            if route.scope:
                request = request._replace(space=access.authorize_request(request, route.scope))
            response = _call_view(route, request, path_params)
        except ServiceError as exception:
            response = serializers.build_error_response(exception, request.path)
        except Exception:
            log.exception("A request failed.")
            response = serializers.build_error_response(
                ServiceError(f"The service failed. Its log has the cause, under {request_id}."),
                request.path,
            )
        _record_request(route, request, response.status, time.perf_counter() - started)
    body, status, content_type, headers = response
    headers = [*headers, ("X-Request-Id", request_id), ("X-Content-Type-Options", "nosniff")]
    return Response(body, status, content_type, headers)


def _call_view(route: Route, request: Request, path_params: dict[str, Any]) -> Response:
    encoding = request.headers.get("content-encoding", "identity")
    if route.body and encoding != "identity":
        request = request._replace(
            body=uploads.decompress_body(request.read_body(), encoding, request.services.limits)
        )
    if (
        not route.body
        and route.method != "GET"
        and request.read_body().strip() not in _EMPTY_BODIES
    ):
        # Ignoring `{"version": 1}` would move an alias to, or delete, another version.
        hint = " A version goes in {ref}, as in name:1." if "{ref}" in route.path else ""
        raise InvalidInputError(f"{route.method} {route.path} takes no body.{hint}")
    declared = route.query.model_fields if route.query else {}
    if route.query:
        params = dict(request.params)
        query = {name: params.pop(name) for name in declared if name in params}
        path_params = {**path_params, "query": validation.validate_document(route.query, query)}
        request = request._replace(params=params)
    if not (route.accepts_files or route.allows_unknown_params):
        for name in request.params:
            raise InvalidInputError(
                validation.describe_unknown_name(name, declared, "parameter"), format_pointer(name)
            )
    return route.view(request, **path_params)


def _record_request(route: Route | None, request: Request, status: int, seconds: float) -> None:
    # Metrics name the route and not the path, which keeps their cardinality low.
    labels = (route.method, route.path) if route else ("other", "other")
    metrics.count_request(*labels, status, seconds)
    level = logging.DEBUG if route and route.is_frequent and status < 400 else logging.INFO
    if log.isEnabledFor(level):
        fields = {
            "method": request.method,
            "path": request.path[:300],
            "status": status,
            "seconds": round(seconds, 6),
            "space": request.space or None,
            "key": keys.extract_key_id(request.headers.get("authorization", "")),
        }
        log.log(level, "Request completed.", extra={"fields": fields})
