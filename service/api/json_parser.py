"""Parses a JSON body within the limits, reading its one large array directly into NumPy."""

import re
from contextlib import suppress
from typing import Any

import numpy as np
import orjson
import simdjson
from pydantic_core import from_json

from service.common import InvalidInputError, Limits, MalformedInputError, ServiceError
from service.tables import formats, json_rows, row_count

Path = tuple[str | int, ...]

_MAX_EAGER_BYTES = 2048  # Up to this size, converting every value is faster than lazy access.
_MAX_LAZY_KEYS = 100  # simdjson finds a key by scanning all those before it.
_ROWS_START = re.compile(rb'"X"\s{0,99}:\s{0,99}\[')
_LONG_INTEGER = re.compile(rb"(?<=[\s,:\[])-?\d{19,}(?=[\s,\]}])")
_CONTAINER_TYPES = frozenset([list, dict])


def parse_json(body: bytes, limits: Limits, rows_path: Path = ("X",)) -> Any:
    """The list at `rows_path` may come back as an array or a lazy list, for `tables.json_rows`."""
    value_count = _count_values(body, limits)
    try:
        root = simdjson.Parser().parse(body)
    except (ValueError, RuntimeError) as error:
        raise _build_parse_error(body, limits, _locate_error(body, error)) from None
    if len(body) > _MAX_EAGER_BYTES and (rows := _find_rows(root, rows_path)):
        return _convert_lazily(body, root, rows, rows_path, limits, value_count)
    limits.check_limit("max_other_values", value_count)
    document = json_rows.to_python(root)
    is_shallow = body.count(b"[") + body.count(b"{") <= limits.max_nesting
    return document if is_shallow else _check_nesting(document, limits)


def parse_lenient_json(body: bytes, limits: Limits) -> Any:
    """Slower, but accepts the NaN and Infinity that Python writes, and integers of any size."""
    limits.check_limit("max_cells", _count_values(body, limits))
    try:
        document = from_json(body.removeprefix(b"\xef\xbb\xbf"))
    except ValueError as error:
        raise _build_parse_error(body, limits, str(error)) from None
    return _check_nesting(document, limits)


def _count_values(body: bytes, limits: Limits) -> int:
    """An estimate, made before parsing, since a value takes up to 100 bytes as a Python object.

    It is 0 for a body too small to exceed `max_other_values`.
    """
    if len(body) <= 2 * limits.max_other_values:
        return 0
    value_count = row_count.count_bytes(body, b",")
    if value_count > limits.max_cells and (match := _ROWS_START.search(body)):
        start = match.end()
        stops = [index for mark in (b'"', b"}") if (index := body.find(mark, start)) > 0]
        end = max(start, body.rfind(b"]", start, min(stops, default=len(body))))
        limits.check_limit(
            "max_cells", row_count.count_bytes(memoryview(body)[start:end], b",") + 1, "/X"
        )
    if value_count > limits.max_cells + limits.max_other_values:
        raise InvalidInputError(
            f"The body holds more values than {limits.describe_limit('max_cells')}.", "/X"
        )
    if row_count.count_bytes(body, b"[{") > limits.max_rows + limits.max_other_values:
        raise InvalidInputError(
            f"The body holds more lists than {limits.describe_limit('max_rows')}.", "/X"
        )
    return value_count


def _locate_error(body: bytes, error: Exception) -> str:
    """simdjson reports no position, so orjson is asked for one. It never supplies a document."""
    if "BIGINT" in str(error) and (match := _LONG_INTEGER.search(body)):
        return f"the integer {match[0][:40].decode()} exceeds 64 bits. Write it like 1.5e20"
    try:
        orjson.loads(body.decode("utf-8-sig"))
    except UnicodeDecodeError as undecodable:
        return f"byte {undecodable.start} is not valid UTF-8"
    except orjson.JSONDecodeError as located:
        excerpt = located.doc[max(0, located.pos - 10) : located.pos + 10]
        return f"{located.msg} at line {located.lineno} column {located.colno}, near {excerpt!r}"
    return str(error)


def _build_parse_error(body: bytes, limits: Limits, cause: str) -> ServiceError:
    if re.match("(recursion|depth) limit", cause):
        return _build_nesting_error(limits)
    if formats.is_npz(body) or formats.is_probable_table(body):
        return MalformedInputError(
            "This looks like a table, not JSON. Send it with `Content-Type: text/csv` "
            "(in curl, with --data-binary), or as the form field `file`."
        )
    return MalformedInputError(f"The body is not JSON: {cause if body.strip() else 'it is empty'}.")


def _build_nesting_error(limits: Limits) -> InvalidInputError:
    return InvalidInputError(f"The body exceeds {limits.describe_limit('max_nesting')}.", "")


def _check_nesting(document: Any, limits: Limits) -> Any:
    """Returns `document`."""
    level = [document]
    for _ in range(limits.max_nesting + 1):
        containers = [value for value in level if type(value) in _CONTAINER_TYPES]
        if not containers:
            return document
        groups = (value.values() if type(value) is dict else value for value in containers)
        nested = (group for group in groups if not _CONTAINER_TYPES.isdisjoint(map(type, group)))
        level = [child for group in nested for child in group]
    raise _build_nesting_error(limits)


def _find_rows(node: Any, path: Path) -> Any:
    """The lazy list at `path`, or None.

    Also None past a duplicate key: a lazy lookup takes its first value, and a dict its last.
    """
    for part in path:
        if isinstance(node, simdjson.Object):
            if len(node) > _MAX_LAZY_KEYS or len(set(node)) < len(node) or part not in set(node):
                return None
        elif not (isinstance(node, simdjson.Array) and isinstance(part, int) and part < len(node)):
            return None
        node = node[part]
    return node if isinstance(node, simdjson.Array) else None


def _convert_lazily(
    body: bytes, root: Any, rows: Any, path: Path, limits: Limits, value_count: int
) -> Any:
    is_nested = isinstance(rows[0], simdjson.Array | simdjson.Object)
    shape = (len(rows), len(rows[0])) if is_nested else (len(rows),)
    if is_nested:
        limits.check_shape(shape[0], shape[-1])
    limits.check_limit(
        "max_other_values", value_count - len(rows) * (shape[-1] if is_nested else 1)
    )
    document = parent = _convert_except(root, path)
    other_json = orjson.dumps(_check_nesting(document, limits), option=orjson.OPT_SERIALIZE_NUMPY)
    for part in path[:-1]:
        parent = parent[part]
    parent[path[-1]] = rows
    # `as_buffer` flattens any nesting, so the brackets are counted too.
    list_count = row_count.count_bytes(body, b"[") - other_json.count(b"[")
    with suppress(
        TypeError, ValueError
    ):  # Some value is not a number. The table's reader names it.
        if list_count == 1 + is_nested * len(rows) and (
            not is_nested or len(set(map(len, rows))) == 1
        ):
            parent[path[-1]] = np.frombuffer(rows.as_buffer(of_type="d")).reshape(shape)
    return document


def _convert_except(node: Any, path: Path) -> Any:
    if not path:
        return None
    is_list = isinstance(node, simdjson.Array)
    values = {
        key: _convert_except(value, path[1:]) if key == path[0] else _convert_field(key, value)
        for key, value in (enumerate(node) if is_list else ((key, node[key]) for key in node))
    }
    return list(values.values()) if is_list else values


def _convert_field(key: str | int, node: Any) -> Any:
    """Integer labels stay in an array, which is faster to encode."""
    if key == "y" and isinstance(node, simdjson.Array) and len(node) and node.mini.count(b"[") == 1:
        with suppress(TypeError, ValueError):
            return np.frombuffer(node.as_buffer(of_type="i"), np.int64)
    return json_rows.to_python(node)
