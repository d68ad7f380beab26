"""The Flask app. It serves every route on its own, under any WSGI server."""

import io
from functools import partial

import flask
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from service.api import (
    dispatch,
    routes,  # noqa: F401
    uploads,
)
from service.api.routing import ROUTES, Request, Route
from service.common import Limits, ServiceError
from service.operations.services import Services
from service.settings import Settings

BODY_KEY = "perceptron.body"  # In the WSGI environ: a body that the server has already read.


def create_app(settings: Settings | None = None) -> flask.Flask:
    """The database must have been migrated, as by `perceptron migrate`."""
    services = Services(settings or Settings())
    app = flask.Flask(__name__, static_folder=None)
    # Werkzeug silently truncates a chunked body at its limit, so it is allowed one more byte.
    app.config["MAX_CONTENT_LENGTH"] = services.limits.max_body_bytes + 1
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    app.extensions["services"] = services
    for route in ROUTES:
        rule = route.path.replace("{", "<").replace("}", ">")
        app.add_url_rule(
            rule,
            f"{route.method} {route.path}",
            partial(_handle_request, services, route),
            methods=[route.method],
        )
    app.register_error_handler(HTTPException, lambda _: _handle_request(services, None))
    return app


def _handle_request(services: Services, route: Route | None, **path_params: str) -> flask.Response:
    source, error = flask.request, None
    body, params = io.BytesIO(), {}
    try:
        if source.routing_exception:
            raise source.routing_exception
        params = uploads.flatten_params(source.args)
        body = source.environ.pop(BODY_KEY, None) or _read_body(source, services.limits)
    except HTTPException as exception:
        error = _convert_exception(exception)
    except ServiceError as exception:
        error = exception
    headers = {name.lower(): value for name, value in source.headers}
    version = source.environ["SERVER_PROTOCOL"].removeprefix("HTTP/")
    request = Request(
        services, source.method, source.path, headers, source.remote_addr, version, body, params
    )
    content, status, content_type, extra = dispatch.dispatch_request(
        route, request, path_params, error
    )
    response = flask.Response(content, status, list(extra), content_type=content_type)
    if content_type is None:
        del response.headers["Content-Type"]
    if status == 405:
        response.allow.update(_list_allowed_methods(source.routing_exception))
    return response


def _read_body(source: flask.Request, limits: Limits) -> io.BytesIO:
    try:
        content = source.get_data(cache=False)
    except RequestEntityTooLarge:
        raise uploads.build_too_large_error(limits) from None
    if len(content) > limits.max_body_bytes:
        raise uploads.build_too_large_error(limits)
    return io.BytesIO(content)


def _list_allowed_methods(exception: object) -> list[str]:
    return sorted(getattr(exception, "valid_methods", None) or ())


def _convert_exception(exception: HTTPException) -> ServiceError:
    details = {
        404: "There is no such route. /docs lists them.",
        405: f"This route accepts {', '.join(_list_allowed_methods(exception))}.",
    }
    status = exception.code or 500
    error = ServiceError(details.get(status, exception.description or exception.name))
    error.status = status
    return error
