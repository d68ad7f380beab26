"""Reads request bodies on the event loop, so that a slow client occupies no thread."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from typing import Any

from service.api.uploads import build_too_large_error
from service.common import Limits, RequestTimeoutError, TooManyRequestsError

READ_TIMEOUT_SECONDS = 30
_MAX_UNCOUNTED_BYTES = 2**20  # A smaller body is always admitted.
_MAX_CONCURRENT_BODIES = 4  # Of the maximum size.
_MAX_DEFLATE_RATIO = 1032


class BodyReader:
    """Bounds the memory that all of a process's uploads hold."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._reserved_bytes: dict[Any, int] = {}  # By the request's `receive` callable.

    async def read_body(
        self,
        receive: Any,
        headers: dict[str, str],
        authorize: Callable[[], Awaitable[Any]],
    ) -> bytes | None:
        """None if the client disconnects. Call `release_body` afterwards, even after an error.

        `authorize` runs before a large body counts, so that only callers with a key use the budget.
        """
        max_bytes = self._limits.max_body_bytes
        if int(headers.get("content-length") or 0) > max_bytes:
            raise build_too_large_error(self._limits)
        ratio = _MAX_DEFLATE_RATIO if "content-encoding" in headers else 1
        buffer, message = io.BytesIO(), await receive()
        while message["type"] == "http.request":
            buffer.write(message.get("body", b""))
            if buffer.tell() > max_bytes:
                raise build_too_large_error(self._limits)
            if (byte_count := min(max_bytes, buffer.tell() * ratio)) > _MAX_UNCOUNTED_BYTES:
                if receive not in self._reserved_bytes:
                    await authorize()
                self._reserve_bytes(receive, byte_count)
            if not message.get("more_body"):
                return buffer.getvalue()
            try:
                async with asyncio.timeout(READ_TIMEOUT_SECONDS):
                    message = await receive()
            except TimeoutError:
                raise RequestTimeoutError(
                    f"No part of the body arrived for {READ_TIMEOUT_SECONDS} seconds."
                ) from None
        return None

    def release_body(self, receive: Any) -> None:
        self._reserved_bytes.pop(receive, None)

    def _reserve_bytes(self, receive: Any, byte_count: int) -> None:
        self._reserved_bytes[receive] = byte_count
        if (
            sum(self._reserved_bytes.values())
            > _MAX_CONCURRENT_BODIES * self._limits.max_body_bytes
        ):
            raise TooManyRequestsError(
                f"Concurrent uploads exceed {_MAX_CONCURRENT_BODIES} times "
                f"{self._limits.describe_limit('max_body_bytes')}. Retry shortly."
            )
