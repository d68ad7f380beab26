"""Compute an upper bound on a file's row count, and enforce the size limits before parsing."""

import numpy as np

from service.common import InvalidInputError, Limits
from service.tables.decoding import LineReader

_CHUNK_SIZE = 2**18
_MAX_EXTRA_LINES = 2**20  # A spreadsheet may export all its rows, including the blank ones.


def bound_row_count(
    body: bytes, data_lines: LineReader, header_line_count: int, feature_count: int, limits: Limits
) -> int:
    """Return an upper bound on the rows in `data_lines`, the part of `body` after the header."""
    limits.check_limit("max_features", feature_count)
    max_rows = min(limits.max_rows, limits.max_cells // feature_count)
    # CR LF counts twice, which only loosens the bound.
    line_ending_count = count_bytes(body, b"\r\n") - header_line_count
    if line_ending_count < max_rows:
        return line_ending_count + 1
    row_count = line_count = 0
    while chunk := data_lines.read_lines(_CHUNK_SIZE).encode():
        line_count += chunk.count(b"\n")
        row_count += len(chunk.translate(None, b' \t,;|"\x0b\x0c').split())
        if row_count > max_rows:
            limit = "max_rows" if max_rows == limits.max_rows else "max_cells"
            raise InvalidInputError(
                f"The file has more than {max_rows:,} rows of {feature_count:,} feature(s), which "
                f"exceeds {limits.describe_limit(limit)}."
            )
        if line_count > 2 * limits.max_rows + _MAX_EXTRA_LINES:
            raise InvalidInputError(
                f"The file has at least {line_count:,} lines, far more than "
                f"{limits.describe_limit('max_rows')}. Remove the empty lines."
            )
    return min(line_count + 1, max_rows)


def count_bytes(body: bytes | memoryview, characters: bytes) -> int:
    """The occurrences of any of `characters`. Several times as fast as `bytes.count`."""
    codes = np.frombuffer(body, np.uint8)
    chunks = (codes[start : start + _CHUNK_SIZE] for start in range(0, len(codes), _CHUNK_SIZE))
    return sum(int(np.count_nonzero(chunk == code)) for chunk in chunks for code in characters)
