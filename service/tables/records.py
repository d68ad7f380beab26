"""Split lines into records of cells."""

import csv
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from service.common import InvalidInputError

_PADDING = " \t\n\xa0\u3000\u200b\ufeff\x00\x1a"


class Record(NamedTuple):
    first_line: int  # 1-based
    cells: list[str]
    last_line: int  # greater than `first_line` if a quoted cell contains a line break


def parse_records(lines: Iterable[str], delimiter: str, first_line: int = 1) -> Iterator[Record]:
    """Yield one record per row, with padding stripped. A blank row has no cells."""
    record_lines: list[str] = []

    def iter_lines() -> Iterator[str]:
        for line in lines:
            record_lines.append(collapse_spaces(line) + "\n" if delimiter == " " else line)
            yield record_lines[-1].removeprefix("\ufeff")

    try:
        for cells in csv.reader(iter_lines(), delimiter=delimiter, skipinitialspace=True):
            if len(record_lines) > 1:  # An unmatched quote must not consume the following rows.
                list(
                    csv.reader(
                        record_lines, delimiter=delimiter, skipinitialspace=True, strict=True
                    )
                )
            cells = [strip_padding(cell) for cell in cells]
            # In a one-column table, a line with only "" is a missing value.
            is_blank = not any(cells) and record_lines[0].strip() != '""'
            yield Record(first_line, [] if is_blank else cells, first_line + len(record_lines) - 1)
            first_line += len(record_lines)
            record_lines.clear()
    except csv.Error:
        raise InvalidInputError(
            f'Line {first_line} has a quote (") that is not closed correctly, or a cell of more '
            f"than {csv.field_size_limit():,} characters. Correct that line."
        ) from None


def strip_padding(cell: str) -> str:
    return cell.strip(_PADDING)


def collapse_spaces(line: str) -> str:
    return " ".join(filter(None, line.rstrip("\n").replace("\t", " ").split(" ")))
