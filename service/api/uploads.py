"""Request bodies: their size limit, their compression, and files with their other fields."""

import io
import zlib
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import BaseModel
from pydantic_core import from_json
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.formparser import FormDataParser
from werkzeug.http import parse_options_header

from service.api import routing, validation
from service.common import (
    InvalidInputError,
    Limits,
    MalformedInputError,
    TooLargeError,
    format_pointer,
)
from service.tables.formats import is_npz
from service.tables.options import TableOptions

_JSON_TYPES = frozenset(["", "application/json", "application/x-www-form-urlencoded"])
# `fetch` sends a JSON string as text/plain, and browsers send many tables as one of these.
_AMBIGUOUS_TYPES = frozenset(["text/plain", "application/octet-stream"])
_STRING_FIELDS = frozenset(["name", "model", "initial_model"])
_LIST_FIELDS = frozenset(["classes", "feature_names", "include", "initial_weights", "order"])


class Upload(NamedTuple):
    content: bytes
    options: TableOptions
    params: Any  # An instance of the schema passed to `parse_upload`.


def parse_upload(request: routing.Request, body: bytes, schema: type[BaseModel]) -> Upload | None:
    """None if `body` is JSON. `schema` has the fields of a JSON body but `X` and `y`."""
    if is_json(request.headers, body):
        for name in request.params:
            raise InvalidInputError(
                "With a JSON body, fields go in the body, not in the URL.", format_pointer(name)
            )
        return None
    content_type, texts = request.headers.get("content-type", ""), dict(request.params)
    if _get_media_type(request.headers) == "multipart/form-data":
        part, form = _parse_form(body, content_type)
        body, content_type = part.stream.getvalue(), part.content_type or ""  # type: ignore[attr-defined]
        form.update(texts)
        texts = flatten_params(form)
    options = {name: texts.pop(name) for name in TableOptions.model_fields if name in texts}
    charset = parse_options_header(content_type)[1].get("charset", "utf-8")
    options["encoding"] = options.get("encoding") or charset
    for name in texts.keys() & {"X", "y"}:
        raise InvalidInputError(
            "The file holds the rows and labels. `label` selects the label column.", f"/{name}"
        )
    for name in sorted(texts.keys() - schema.model_fields):
        raise InvalidInputError(
            validation.describe_unknown_name(
                name, [*TableOptions.model_fields, *schema.model_fields]
            ),
            format_pointer(name),
        )
    fields = {name: _parse_field(name, text) for name, text in texts.items()}
    return Upload(
        body,
        validation.validate_document(TableOptions, options),
        validation.validate_document(schema, fields),
    )


def is_json(headers: dict[str, str], body: bytes) -> bool:
    media_type = _get_media_type(headers)
    if media_type in _JSON_TYPES or media_type.endswith("+json"):
        return not is_npz(body)
    return media_type in _AMBIGUOUS_TYPES and body[:100].lstrip().startswith(b"{")


def flatten_params(params: MultiDict[str, str]) -> dict[str, str]:
    """Joins a list field's repeated values. Any other repeated parameter is ambiguous."""
    for name, values in params.lists():
        if len(values) > 1 and name not in _LIST_FIELDS | {"features", "ignore"}:
            raise InvalidInputError("This parameter appears more than once.", format_pointer(name))
    return {name: ",".join(values) for name, values in params.lists()}


def _get_media_type(headers: dict[str, str]) -> str:
    return headers.get("content-type", "").partition(";")[0].strip().lower()


def _parse_form(body: bytes, content_type: str) -> tuple[FileStorage, MultiDict[str, str]]:
    parser = FormDataParser(lambda *_, **__: io.BytesIO(), silent=False, max_form_parts=100)
    media_type, options = parse_options_header(content_type)
    try:
        _, form, files = parser.parse(io.BytesIO(body), media_type.lower(), len(body), options)
    except (ValueError, RequestEntityTooLarge) as error:
        raise MalformedInputError(f"The form cannot be parsed: {error}") from None
    if list(files) != ["file"] or len(files.getlist("file")) > 1:
        raise InvalidInputError(
            "Send one file, in the field `file`, as in curl -F file=@iris.csv.", "/file"
        )
    return files["file"], form


def _parse_scalar(text: str) -> Any:
    with suppress(ValueError):
        return from_json(text.lower() if text.lower() in ("true", "false") else text)
    with suppress(ValueError):
        return float(text) if text.startswith((".", "+", "-.")) else text
    return text


def _parse_field(name: str, text: str) -> Any:
    """The value as a JSON body would hold it. A list is written as JSON, or with commas."""
    if name in _STRING_FIELDS or text == "shuffle":
        return text
    if text.startswith("[") or not (name in _LIST_FIELDS or "," in text):
        return _parse_scalar(text)
    items = [item.strip() for item in text.split(",")]
    values = [_parse_scalar(item) for item in items]
    types = set(map(type, values))
    is_typed = types <= {int, float} or types == {bool}
    return values if is_typed and name != "feature_names" else items


_CHUNK_BYTES = 1024  # Decompresses to at most a megabyte.


def build_too_large_error(limits: Limits, subject: str = "The body") -> TooLargeError:
    return TooLargeError(f"{subject} exceeds {limits.describe_limit('max_body_bytes')}.")


def decompress_body(body: bytes, encoding: str, limits: Limits) -> io.BytesIO:
    if encoding.lower() not in ("gzip", "deflate"):
        raise MalformedInputError("Content-Encoding should be gzip or deflate, or absent.")
    decompressor, output = zlib.decompressobj(zlib.MAX_WBITS | 32), io.BytesIO()
    for start in range(0, len(body), _CHUNK_BYTES):
        try:
            output.write(decompressor.decompress(body[start : start + _CHUNK_BYTES]))
        except zlib.error as error:
            raise MalformedInputError(f"The body cannot be decompressed: {error}.") from None
        if output.tell() > limits.max_body_bytes:
            raise build_too_large_error(limits, "The decompressed body")
        if decompressor.unused_data:
            break
    if not decompressor.eof or decompressor.unused_data:
        raise MalformedInputError("The compressed body is truncated, or has data after its end.")
    return output
