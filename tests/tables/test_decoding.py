from typing import get_args

import pytest

from service.tables import decoding
from service.tables.decoding import Encoding

# Where it can, each label has a character that a similar codec decodes differently.
LABELS = {
    "utf-8": "é猫", "utf-16": "é猫", "latin-1": "é\x80", "mac-roman": "é", "windows-1250": "ř",
    "windows-1251": "да", "windows-1252": "€", "windows-1253": "λ", "windows-1254": "ğ",
    "windows-1255": "ש", "windows-1256": "ش", "windows-1257": "ų", "shift_jis": "猫〜−",
    "euc-kr": "한", "gb18030": "猫😀", "big5": "貓あ",
}  # fmt: skip
ALIASES = {"cp1252": "€", "ISO-8859-1": "é\x80", "macintosh": "é", "utf-16le": "é", "UTF-16BE": "é"}


@pytest.mark.parametrize("encoding", [*get_args(Encoding), *ALIASES])
def test_every_encoding_and_alias_is_decoded(read_training, encoding):
    label = (LABELS | ALIASES)[encoding]
    body = f"1,{label}\n2,x\n".encode(encoding)
    assert read_training(body, encoding=encoding).y == [label, "x"]


@pytest.mark.parametrize("declared", [None, "utf-8", "us-ascii", "utf-16", "windows-1252"])
@pytest.mark.parametrize("actual", ["utf-8", "utf-16le", "utf-16be"])
def test_byte_order_mark_overrides_the_declared_encoding(read_training, actual, declared):
    table = read_training("\ufeffgröße,label\n1,p\n".encode(actual), encoding=declared)
    assert table.column_names == ["größe"]


@pytest.mark.parametrize("chunk_bytes", [1, 2, 3, 7])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "shift_jis"])
def test_characters_and_line_endings_may_span_chunks(
    read_training, capture_error, monkeypatch, encoding, chunk_bytes
):
    monkeypatch.setattr(decoding, "_CHUNK_BYTES", chunk_bytes)
    body = "1,犬\r\n2,猫\r\n3,猫".encode(encoding)
    assert read_training(body, encoding=encoding).y == ["犬", "猫", "猫"]
    assert "Line 3 " in capture_error(read_training, body[:-1], encoding=encoding).detail


@pytest.mark.parametrize("line_ending", ["\n", "\r\n", "\r"])
def test_undecodable_text_reports_its_line_and_requires_encoding(
    read_training, capture_error, line_ending
):
    body = ("1,oak\n" * 50_000 + "2,érable\n").replace("\n", line_ending).encode("cp1252")
    error = capture_error(read_training, body)
    assert (error.status, error.field_errors[0][0]) == (400, "/encoding")
    assert "Line 50001 " in error.detail and "`encoding`" in error.detail
    assert read_training(body, encoding="windows-1252").y[-1] == "érable"


def test_utf16_without_a_byte_order_mark_requires_encoding(read_training, capture_error):
    assert "`encoding`" in capture_error(read_training, "1,p\n".encode("utf-16le")).detail


@pytest.mark.parametrize("encoding", ["klingon", "utf-32", "zlib", "unicode_escape", "a\x00"])
def test_unsupported_encoding_is_rejected(read_training, capture_error, encoding):
    error = capture_error(read_training, "1,p\n", encoding=encoding)
    assert (error.status, error.field_errors[0][0]) == (422, "/encoding")
    assert repr(encoding) in error.detail
