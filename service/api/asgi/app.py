"""The ASGI application: reads a request's body, then tries the fast path, then calls Flask."""

import asyncio
import io
import signal
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any

from a2wsgi.wsgi import build_environ
from flask import Flask
from werkzeug.exceptions import HTTPException

from service.api import access, app, dispatch
from service.api.asgi import body_reader, fast_path
from service.api.routing import ROUTES, Request, Response, Route
from service.common import ServiceError
from service.jobs.completion_poller import MAX_WAITERS
from service.operations.services import Services

_WORKER_THREAD_COUNT, _FREQUENT_THREAD_COUNT = 64, 8
_MAX_PATH_LENGTH = 300  # No route's path is longer.
_WOULD_BLOCK_KEY = "perceptron.would_block"  # In the ASGI scope.


class AsgiApp:
    def __init__(self, flask_app: Flask) -> None:
        self._flask_app = flask_app
        self._services: Services = flask_app.extensions["services"]
        self._loop_services = fast_path.restrict_services(self._services)
        self._routes = {f"{route.method} {route.path}": route for route in ROUTES}
        self._url_adapter = flask_app.url_map.bind("")
        self._match_route = lru_cache(maxsize=16_384)(self._find_route)
        self._threads = ThreadPoolExecutor(MAX_WAITERS + _WORKER_THREAD_COUNT, "request")
        self._frequent_threads = ThreadPoolExecutor(_FREQUENT_THREAD_COUNT, "frequent")
        self._body_reader = body_reader.BodyReader(self._services.limits)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            await self._handle_lifespan(receive, send)
        elif response := await self._handle_request(scope, receive):
            head = {"status": response.status, "headers": encode_headers(response)}
            await send({"type": "http.response.start", **head})
            await send({"type": "http.response.body", "body": response.body})

    def try_fast_path(self, scope: Any, body: bytes) -> Response | None:
        """None if the request needs a thread. A request's view is tried at most once."""
        route, path_params = self._match_route(scope["method"], scope["path"][:_MAX_PATH_LENGTH])
        if route and route.is_nonblocking and _WOULD_BLOCK_KEY not in scope:
            request = _build_request(self._loop_services, scope, body)
            # Flask parses query strings, and joins repeated headers.
            is_plain = not scope["query_string"] and len(request.headers) == len(scope["headers"])
            try:
                if is_plain and fast_path.is_eligible(route, request, body):
                    return dispatch.dispatch_request(route, request, path_params)
            except fast_path.WouldBlock:
                scope[_WOULD_BLOCK_KEY] = True
        return None

    async def _handle_request(self, scope: Any, receive: Any) -> Response | None:
        """None if the client disconnects."""
        route, path_params = self._match_route(scope["method"], scope["path"][:_MAX_PATH_LENGTH])
        request = _build_request(self._services, scope)
        threads = self._frequent_threads if route and route.is_frequent else self._threads

        def authorize_upload() -> Any:
            return asyncio.wrap_future(
                threads.submit(access.authorize_request, request, route.scope if route else None)
            )

        try:
            body = await self._body_reader.read_body(receive, request.headers, authorize_upload)
            if body is None:
                return None
            if response := self.try_fast_path(scope, body):
                return response
            future = threads.submit(self._call_flask, scope, io.BytesIO(body))
            del body  # So that the view can free it.
            return await asyncio.wrap_future(future)
        except ServiceError as error:
            return dispatch.dispatch_request(route, request, path_params, error)
        finally:
            self._body_reader.release_body(receive)

    def _find_route(self, method: str, path: str) -> tuple[Route | None, Any]:
        try:
            endpoint, path_params = self._url_adapter.match(path, method)
        except HTTPException:
            return None, {}
        route = self._routes[endpoint]
        # Flask itself handles HEAD and OPTIONS.
        return route if route.method == method else None, path_params

    def _call_flask(self, scope: Any, body: io.BytesIO) -> Response:
        environ: Any = build_environ(scope, io.BytesIO())  # type: ignore[arg-type]
        environ[app.BODY_KEY] = body
        head: list[Any] = []
        start_response: Any = lambda *arguments: head.extend(arguments)  # noqa: E731
        content = b"".join(self._flask_app(environ, start_response))
        return Response(content, int(head[0][:3]), None, head[1])

    async def _handle_lifespan(self, receive: Any, send: Any) -> None:
        await receive()
        stop_server: Any = signal.getsignal(signal.SIGTERM)

        # The shutdown event comes only after every request has ended, too late for waiters.
        def handle_sigterm(*arguments: Any) -> None:
            self._services.completion_poller.drain_waiters()
            stop_server(*arguments)

        signal.signal(signal.SIGTERM, handle_sigterm)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})


def encode_headers(response: Response) -> list[tuple[bytes, bytes]]:
    body, _, content_type, headers = response
    if content_type:  # Flask's responses list these two among their headers.
        headers = [("Content-Type", content_type), ("Content-Length", str(len(body))), *headers]
    return [(name.lower().encode(), value.encode("latin-1")) for name, value in headers]


def _build_request(services: Services, scope: Any, body: bytes = b"") -> Request:
    headers = {key.decode("latin-1"): text.decode("latin-1") for key, text in scope["headers"]}
    peer, version = scope["client"] and scope["client"][0], scope["http_version"]
    return Request(
        services, scope["method"], scope["path"], headers, peer, version, io.BytesIO(body), {}
    )
