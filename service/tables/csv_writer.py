"""Write rows as CSV that is safe to open in a spreadsheet."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import Any

import orjson

_FORMULA_PREFIX = re.compile(r"[\t\r]|\s*[-+=@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r"[-+][0-9]+(\.[0-9]+)?")
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]|^\s|\s$|^$')


def write_csv(header: list[str], rows: Iterable[Sequence[Any]]) -> bytes:
    """Format numbers and booleans as in JSON, so floats round-trip. None and NaN are empty."""
    encode = cache(_encode_string)
    output = bytearray()
    for row in chain([header], rows):
        line = _encode_json(row)[1:-1]
        if b'"' in line:
            line = b",".join([encode(v) if isinstance(v, str) else _encode_json(v) for v in row])
        output += line or b'""'
        output += b"\n"
    return bytes(output)


def _encode_json(value: Any) -> bytes:
    # orjson serializes only contiguous arrays, and passes the others to the callback.
    text = orjson.dumps(value, lambda array: array.tolist(), orjson.OPT_SERIALIZE_NUMPY)
    return text.replace(b"null", b"")


def _encode_string(cell: str) -> bytes:
    if _FORMULA_PREFIX.match(cell) and not _SIGNED_NUMBER.fullmatch(cell):
        cell = "'" + cell
    if _NEEDS_QUOTES.search(cell):
        cell = '"' + cell.replace('"', '""') + '"'
    return cell.encode()
