"""Decode bytes to complete lines of text. A byte-order mark overrides the declared encoding."""

import codecs
import io
from collections.abc import Iterator
from typing import Literal, get_args

import webencodings

from service.common import (
    InvalidInputError,
    Limits,
    MalformedInputError,
    TooLargeError,
    quote_value,
)

Encoding = Literal[
    "utf-8", "utf-16", "latin-1", "mac-roman", "windows-1250", "windows-1251", "windows-1252",
    "windows-1253", "windows-1254", "windows-1255", "windows-1256", "windows-1257",
    "shift_jis", "euc-kr", "gb18030", "big5",
]  # fmt: skip

# Keyed by Python codec name. `webencodings.lookup` would not do: it lacks latin-1 and mac-roman,
# and maps ISO-8859-1, shift_jis and big5 to codecs that decode some bytes differently.
_ENCODINGS = {
    codecs.lookup(name).name: webencodings.Encoding(name, codecs.lookup(name))
    for name in (*get_args(Encoding), "utf-16le", "utf-16be")
} | {
    "ascii": webencodings.UTF8,
    "utf-8-sig": webencodings.UTF8,
    "utf-16": webencodings.lookup("utf-16le"),
}
_CHUNK_BYTES = 2**16
_MAX_CHARACTERS_PER_CELL = 100


def get_encoding(label: str | None) -> webencodings.Encoding:
    """Resolve a value of `encoding` or of a Content-Type's charset. The default is UTF-8."""
    try:
        return _ENCODINGS[codecs.lookup(label or "utf-8").name]
    except LookupError, ValueError:
        raise InvalidInputError(
            f"The encoding or charset {quote_value(str(label))} is not supported. "
            f"Set `encoding` to one of: {', '.join(get_args(Encoding))}.",
            "/encoding",
        ) from None


def _decode_chunks(body: bytes | memoryview, encoding: webencodings.Encoding) -> Iterator[str]:
    """Decode incrementally, to avoid a second copy of `body`. Every line ending becomes LF."""
    decoder = webencodings.IncrementalDecoder(encoding, errors="strict")
    newline_decoder = io.IncrementalNewlineDecoder(decoder, translate=True)
    try:
        for start in range(0, len(body), _CHUNK_BYTES):
            end = min(start + _CHUNK_BYTES, len(body))
            yield newline_decoder.decode(body[start:end], final=end == len(body))
    except UnicodeDecodeError as error:
        valid_prefix = memoryview(body)[: end - len(error.object) + error.start]
        line_number = 1 + sum(text.count("\n") for text in _decode_chunks(valid_prefix, encoding))
        raise MalformedInputError(
            f"Line {line_number} is not valid {decoder.encoding.name}. Save the file as UTF-8, or "
            "set `encoding`, as in encoding=windows-1252.",
            "/encoding",
        ) from None


class LineReader:
    def __init__(
        self, body: bytes, encoding: str | None, limits: Limits, first_line: int = 1
    ) -> None:
        self._chunks = _decode_chunks(body, get_encoding(encoding))
        self._buffer, self._offset = "", 0
        self._limits = limits
        self._max_line_length = max(limits.max_features * _MAX_CHARACTERS_PER_CELL, 2**20)
        for _ in range(first_line - 1):
            self.read_lines()

    def __iter__(self) -> Iterator[str]:
        return iter(self.read_lines, "")

    def read_lines(self, size: int = 0) -> str:
        """Read `size` characters and the rest of the line that follows; "" at the end of input."""
        max_size = size + self._max_line_length
        while (
            (newline_index := self._buffer.find("\n", self._offset + size)) < 0
            and len(self._buffer) - self._offset < max_size
            and (chunk := next(self._chunks, None)) is not None
        ):
            self._buffer, self._offset = self._buffer[self._offset :] + chunk, 0
        start, self._offset = self._offset, newline_index + 1 or len(self._buffer)
        if self._offset - start >= max_size:
            raise TooLargeError(
                f"A line exceeds {self._max_line_length:,} characters, the maximum for "
                f"{self._limits.describe_limit('max_features')}. If the line endings were "
                "stripped, send the file with curl's --data-binary, not -d."
            )
        return self._buffer[start : self._offset]
