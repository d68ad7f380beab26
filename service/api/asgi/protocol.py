"""uvicorn's HTTP/1.1 protocol, extended to decline upgrades, limit headers and skip ASGI."""

import asyncio
from typing import Any, override

import httptools
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from service.api import routing, serializers
from service.api.asgi.app import AsgiApp, encode_headers
from service.api.asgi.body_reader import READ_TIMEOUT_SECONDS
from service.common import TooLargeError

_MAX_HEADER_BYTES = 2**16


class _UpgradeDecliningProtocol(HttpToolsProtocol):
    """Serves a request that offers an upgrade, such as to h2c, as plain HTTP/1.1.

    httptools skips such a request's body, so the request is parsed again without `Upgrade`.
    """

    @override
    def _should_upgrade(self) -> bool:
        """Consulted only for an upgrade. True makes uvicorn leave the request unstarted."""
        return self.scope["method"] != "CONNECT"

    @override
    def handle_websocket_upgrade(self) -> None:
        raise  # uvicorn calls this while it handles `HttpParserUpgrade`.

    @override
    def data_received(self, data: bytes | memoryview) -> None:
        while True:
            try:
                return super().data_received(data)
            except httptools.HttpParserUpgrade as upgrade:
                method, version = self.scope["method"].encode(), self.scope["http_version"].encode()
                lines = [b"%s %s HTTP/%s" % (method, self.url, version)]
                lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
                data = b"\r\n".join([*lines, b"", data[upgrade.args[0] :]])
                self.parser = httptools.HttpRequestParser(self)
                self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # As uvicorn's.


class _HeaderLimitingProtocol(_UpgradeDecliningProtocol):
    """Limits the size of a request's headers, and the time that they may take to arrive."""

    _header_bytes = 0
    _header_timer: asyncio.TimerHandle | None = None

    @override
    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._start_timer()

    @override
    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    @override
    def data_received(self, data: bytes | memoryview) -> None:
        self._header_bytes += len(data)
        super().data_received(data)
        if self._header_bytes > _MAX_HEADER_BYTES:
            self._reject_headers()
        elif not self._header_timer and self.cycle and self.cycle.response_complete:
            self._start_timer()

    @override
    def on_headers_complete(self) -> None:
        self._header_bytes = 0
        self._stop_timer()
        super().on_headers_complete()

    @override
    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)

    def _start_timer(self) -> None:
        self._header_timer = self.loop.call_later(READ_TIMEOUT_SECONDS, self.transport.close)

    def _stop_timer(self) -> None:
        if self._header_timer:
            self._header_timer.cancel()
            self._header_timer = None

    def _reject_headers(self) -> None:
        detail = f"The URL and headers exceed the limit of {_MAX_HEADER_BYTES:,} bytes."
        self._write_response(serializers.build_error_response(TooLargeError(detail), ""))
        self.transport.close()

    def _write_response(self, response: routing.Response) -> None:
        headers = self.server_state.default_headers + encode_headers(response)
        lines = [b"%s: %s\r\n" % header for header in headers]
        self.transport.write(
            b"".join([STATUS_LINE[response.status], *lines, b"\r\n", response.body])
        )


class HttpProtocol(_HeaderLimitingProtocol):
    """Offers the fast path each request that arrives whole, before it becomes an ASGI task.

    The task and its messages would add a fifth to the time of a one-row prediction.
    """

    app: AsgiApp
    _deferred: list[Any] | None = None  # A list of request cycles while parsing.

    @override
    def _start_asgi_task(self, cycle: Any, app: Any) -> None:
        if self._deferred is None:
            super()._start_asgi_task(cycle, app)
        else:
            self._deferred.append(cycle)

    @override
    def data_received(self, data: bytes | memoryview) -> None:
        self._deferred = []
        super().data_received(data)
        deferred, self._deferred = self._deferred, None
        for cycle in deferred:
            is_whole = cycle.keep_alive and not (cycle.more_body or cycle.waiting_for_100_continue)
            is_writable = not (self.flow.write_paused or self.transport.is_closing())
            if (
                is_whole
                and is_writable
                and (response := self.app.try_fast_path(cycle.scope, bytes(cycle.body)))
            ):
                self._write_response(response)
                cycle.response_complete = True
                self.on_response_complete()
            else:
                self._start_asgi_task(cycle, self.app)
