"""Health checks, metrics and the OpenAPI document."""

import time
from functools import partial

from prometheus_client import CONTENT_TYPE_LATEST

from service.api import metrics, openapi
from service.api.routing import Request, Response, build_json_response, register_route
from service.api.schemas.responses import Health

_READY_CACHE_SECONDS = 0.5  # The check needs no key, so its database write is rate-limited.
_YAML = "application/yaml"

_register = partial(register_route, "GET", tag="operations", scope=None)
_register_health = partial(_register, is_frequent=True, responses={200: Health})


@_register_health("/health/live", operation_id="live", is_nonblocking=True)
def check_liveness(request: Request) -> Response:
    """Check that the process responds."""
    return build_json_response({"status": "ok"})


@_register_health("/health/ready", operation_id="ready", errors=(503,))
def check_readiness(request: Request) -> Response:
    """Check that the database accepts writes."""
    services = request.services
    if time.monotonic() > services.ready_until:
        services.database.check_writable()
        services.ready_until = time.monotonic() + _READY_CACHE_SECONDS
    return check_liveness(request)


@_register(
    "/metrics",
    operation_id="get_metrics",
    scope="read",
    is_frequent=True,
    responses={200: "text/plain"},
)
def get_metrics(request: Request) -> Response:
    """Get Prometheus metrics."""
    return Response(metrics.export_metrics(request.services.database), 200, CONTENT_TYPE_LATEST)


@_register("/openapi.yaml", operation_id="get_openapi", responses={200: _YAML})
def get_openapi(request: Request) -> Response:
    """Get this description of the API."""
    return Response(openapi.render_yaml().encode(), 200, _YAML)
