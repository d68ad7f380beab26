"""Requests with pre-encoded bodies, and a low-overhead HTTP client."""

import http.client
import secrets
import select
from typing import Any, NamedTuple

import orjson

from benchmarks.errors import check_condition

HOST = "127.0.0.1"


class Request(NamedTuple):
    method: str
    path: str
    body: bytes
    headers: dict[str, str]


def build_get(path: str) -> Request:
    return Request("GET", path, b"", {})


def build_post(path: str, body: bytes, content_type: str) -> Request:
    return Request("POST", path, body, {"Content-Type": content_type})


def encode_json(value: Any) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)


def build_json_post(path: str, **fields: Any) -> Request:
    return build_post(path, encode_json(fields), "application/json")


def accept_csv(request: Request) -> Request:
    return request._replace(headers=request.headers | {"Accept": "text/csv"})


def _generate_traceparent() -> str:
    """Return a W3C trace context. Flags 00 mean unsampled, so no peer pays to record a span."""
    return f"00-{secrets.token_hex(16)}-{secrets.token_hex(8)}-00"


class Client:
    """One keep-alive connection. Each request carries a unique `traceparent` header."""

    def __init__(self, port: int, auth_headers: dict[str, str] | None = None) -> None:
        self.port = port
        self._auth_headers = auth_headers or {}
        self._connection = http.client.HTTPConnection(HOST, port, timeout=120)

    def send_request(self, request: Request) -> tuple[bytes, http.client.HTTPMessage]:
        connection = self._connection
        if connection.sock and select.select([connection.sock], [], [], 0)[0]:
            connection.close()  # The server closed the idle connection.
        method, path, body, headers = request
        headers = headers | self._auth_headers | {"traceparent": _generate_traceparent()}
        try:
            connection.request(method, path, body or None, headers)
            response = connection.getresponse()
        except OSError:
            connection.close()
            raise
        content = response.read()
        check_condition(
            response.status in (200, 201),
            f"{method} {path} returned status {response.status}: {content[:500]!r}",
        )
        return content, response.headers

    def fetch_json(self, request: Request) -> Any:
        return orjson.loads(self.send_request(request)[0])

    def serialize_request(self, request: Request) -> bytes:
        """Return the HTTP/1.1 message without `traceparent`, which load.lua inserts."""
        framing_headers = {"Host": f"{HOST}:{self.port}", "Content-Length": len(request.body)}
        headers = framing_headers | request.headers | self._auth_headers
        lines = [f"{request.method} {request.path} HTTP/1.1"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        return "\r\n".join([*lines, "", ""]).encode() + request.body
