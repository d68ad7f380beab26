"""Requests, responses and route declarations. Flask, the fast path and OpenAPI share them."""

import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import orjson
from pydantic import BaseModel
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

from service.operations.services import Services

JSON, CSV = "application/json", "text/csv"
IDEMPOTENCY_HEADER = {"Idempotency-Key": "A repeat with the same key gives the same model."}

Headers = Sequence[tuple[str, str]]


class Request(NamedTuple):
    services: Services
    method: str
    path: str
    headers: dict[str, str]  # Names in lower case.
    peer: str | None  # The client's address.
    http_version: str
    body: io.BytesIO
    params: Mapping[str, str]  # A view gets those that its `query` schema does not declare.
    space: str = ""  # Set once the request is authorized.

    def read_body(self) -> bytes:
        """Can be called once. The request then releases the bytes, so a view can free them."""
        with self.body:
            return self.body.getvalue()

    @property
    def prefers_csv(self) -> bool:
        accept = self.headers.get("accept", "")
        return (
            CSV in accept and parse_accept_header(accept, MIMEAccept).best_match([JSON, CSV]) == CSV
        )


class Response(NamedTuple):
    body: bytes = b""
    status: int = 200
    content_type: str | None = None
    headers: Headers = ()


def build_json_response(document: Any, status: int = 200, headers: Headers = ()) -> Response:
    """Accepts NumPy arrays too. NaN is written as null, so every response is strict JSON."""
    return Response(
        orjson.dumps(document, option=orjson.OPT_SERIALIZE_NUMPY), status, JSON, headers
    )


View = Callable[..., Response]
Representation = type[BaseModel] | str  # A JSON schema, or another media type.


@dataclass(frozen=True, kw_only=True)
class Route:
    """`view` gets the `Request`, each path parameter by name, and `query` if there is one."""

    method: str
    path: str
    view: View
    scope: str | None  # None requires no key.
    operation_id: str | None = None  # None leaves the route out of the OpenAPI document.
    tag: str = ""
    responses: Mapping[int, Representation | Sequence[Representation] | None] = field(
        default_factory=dict
    )
    errors: Sequence[int] = ()  # Statuses beyond those that its scope, path, query and body imply.
    query: type[BaseModel] | None = None
    body: type[BaseModel] | None = None  # The view parses it.
    headers: Mapping[str, str] = field(default_factory=dict)  # Each with its description.
    accepts_files: bool = False  # The body may be a file, with the other fields as parameters.
    allows_unknown_params: bool = False
    # The view does no I/O but through the cache, and `Limits` bounds all of its work.
    is_nonblocking: bool = False
    # Successes are logged at debug level, and requests do not queue behind other routes'.
    is_frequent: bool = False


ROUTES: list[Route] = []


def register_route(method: str, path: str, **attributes: Any) -> Callable[[View], View]:
    """The view's docstring gives the operation's summary and description."""

    def register_view(view: View) -> View:
        ROUTES.append(Route(method=method, path=path, view=view, **attributes))
        return view

    return register_view
