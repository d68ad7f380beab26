"""Detect a file's format from its first bytes."""

import re

import webencodings

from service.common import MalformedInputError
from service.tables.decoding import get_encoding

_PREFIX_BYTES = 4096
_ZIP_MAGIC = b"PK\x03\x04"
_CSV_HINT = "Save the table as CSV and send that."
_NPZ_HINT = "Save it with numpy.savez(file, X=X, y=y) and send that."
_MESSAGES_BY_MAGIC = {
    _ZIP_MAGIC: f"a ZIP archive or a spreadsheet such as Excel's .xlsx. {_CSV_HINT}",
    b"\xd0\xcf\x11\xe0": f"an Excel .xls workbook. {_CSV_HINT}",
    b"\x1f\x8b": "gzip-compressed. Decompress it and send the table itself.",
    b"PAR1\x15": f"a Parquet file. {_CSV_HINT}",
    b"%PDF-": f"a PDF document. {_CSV_HINT}",
    b"\x93NUMPY": f"a single NumPy array (.npy). {_NPZ_HINT}",
    b"\x80\x04\x95": f"a Python pickle. {_NPZ_HINT}",
    b"\x80\x05\x95": f"a Python pickle. {_NPZ_HINT}",
}
_MESSAGES_BY_PATTERN = {
    r'\A\s*(\{\s*["}]|\[\s*([\[{"\]]|-?[\d.]+\s*,))': (
        "JSON, not a table. Send it as the body, with Content-Type: application/json."
    ),
    r"(?i)\A\s*<(\?xml|!doctype|html|table)": f"HTML or XML, not a table. {_CSV_HINT}",
    r"(?im)^@relation\s": f"in Weka's ARFF format. {_CSV_HINT}",
    r"(?m)\A(#.*\n)*[-+]?[\d.]+( qid:\d+)?([ \t]+\d+:[-+\d.eE]+)+[ \t\r]*$": (
        f"in LIBSVM format (index:value). {_CSV_HINT}"
    ),
    r"\A\s*```": "wrapped in a Markdown code fence. Remove the ``` lines.",
    r"\A@[\w./~-]+\s*\Z": "a file name, not file content. With curl, use --data-binary @FILE.",
    r"[\x00-\x08]": (
        "binary data, or text with NUL or other control characters. Save the table as UTF-8 CSV, "
        "or, for UTF-16 without a byte-order mark, set `encoding` to utf-16le or utf-16be."
    ),
}


def is_npz(body: bytes) -> bool:
    """An .npz is a ZIP archive of .npy files; the first file's name follows a 30-byte header."""
    name_length = int.from_bytes(body[26:28], "little")
    return body.startswith(_ZIP_MAGIC) and body[30 : 30 + name_length].endswith(b".npy")


def is_probable_table(body: bytes) -> bool:
    """Whether a body that is invalid JSON is probably a delimited table."""
    prefix = _decode_prefix(body, None).strip()
    if prefix.startswith(("{", "[", "//", "/*")) or _describe_unsupported_format(body, None):
        return False
    return bool(re.search(r"(?m)(^|[,;|\s])\"?[-+]?\.?\d[\d.eE+-]*\"?([,;|\s]|$)", prefix)) and (
        bool(re.search(r"[,;|\s]", prefix)) and not re.match(r"\w+=[^\n]*\Z", prefix)
    )


def reject_unsupported_format(body: bytes, encoding: str | None) -> None:
    if description := _describe_unsupported_format(body, encoding):
        raise MalformedInputError(f"The file is {description}")


def _describe_unsupported_format(body: bytes, encoding: str | None) -> str | None:
    prefix = _decode_prefix(body, encoding)
    matches = [text for magic, text in _MESSAGES_BY_MAGIC.items() if body.startswith(magic)]
    matches += [text for regex, text in _MESSAGES_BY_PATTERN.items() if re.search(regex, prefix)]
    return matches[0] if matches else None


def _decode_prefix(body: bytes, encoding: str | None) -> str:
    """Decode the first bytes, which may be binary, and drop the last token if it is truncated."""
    text, _ = webencodings.decode(body[:_PREFIX_BYTES], get_encoding(encoding), errors="replace")
    return text if len(body) <= _PREFIX_BYTES else text.rsplit(None, 1)[0] if text.strip() else ""
