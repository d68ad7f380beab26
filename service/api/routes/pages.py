"""The playground, the API reference, and the static files that they load."""

from functools import partial

from werkzeug.http import parse_etags, quote_etag

from service.api.routing import Request, Response, register_route
from service.common import NotFoundError, format_value
from service.web import static_files

_BASE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# Plots are fetched with the key and shown as blobs. No script may turn a string into markup.
_PLAYGROUND_POLICY = f"{_BASE_POLICY}; img-src 'self' blob:; require-trusted-types-for 'script'"
# Swagger UI keeps its icons in its stylesheet, and renders descriptions from Markdown.
_REFERENCE_POLICY = f"{_BASE_POLICY}; img-src 'self' data: blob:"

_register = partial(register_route, "GET", scope=None, allows_unknown_params=True)


@_register("/")
def serve_playground(request: Request) -> Response:
    return serve_file(request, "playground.html")


@_register("/docs")
def serve_reference(request: Request) -> Response:
    return serve_file(request, "reference.html", _REFERENCE_POLICY)


@_register("/static/{name}")
def serve_file(request: Request, name: str, policy: str = _PLAYGROUND_POLICY) -> Response:
    if name not in static_files.list_files():
        raise NotFoundError(f"There is no file {format_value(name)}.")
    file = static_files.load_file(name)
    headers = [
        ("Content-Security-Policy", policy),
        ("Cache-Control", "no-cache"),  # So that an upgrade never mixes old modules with new.
        ("ETag", quote_etag(file.etag)),
    ]
    if parse_etags(request.headers.get("if-none-match")).contains_weak(file.etag):
        return Response(status=304, headers=headers)
    return Response(file.content, 200, file.content_type, headers)
