"""Classify the first records as titles, header and data rows. Numeric cells indicate a data row."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

from service.common import InvalidInputError
from service.tables.numeric_strings import MISSING_VALUES, NumberFormat, is_numeric
from service.tables.records import Record
from service.tables.sampling import Sample

_ROW_NAME_HEADERS = ("", "rownames")
_PANDAS_INDEX = re.compile(r"Unnamed: 0(\.\d+)*")  # pandas adds one with each load and save.


@dataclass(frozen=True)
class Layout:
    delimiter: str
    names: list[str] | None
    column_count: int  # the cells that a row must have; any further cells must be empty
    sample_rows: list[Record]  # the first data rows
    first_data_line: int  # the line after the titles and the header

    @property
    def data_columns(self) -> list[int]:
        """Every column except row names and unnamed empty columns."""
        if not self.names:
            return list(range(self.column_count))
        return [
            column
            for column, name in enumerate(self.names)
            if not (column == 0 and name in _ROW_NAME_HEADERS)
            and not _PANDAS_INDEX.fullmatch(name)
            and (name or any(self.get_cells(column)))
        ]

    def get_cells(self, column: int) -> list[str]:
        return [
            row.cells[column] for row in self.sample_rows if len(row.cells) >= self.column_count
        ]

    def get_key(self, column: int) -> str | int:
        return (self.names and self.names[column]) or column

    def describe_column(self, column: int) -> str:
        key = self.get_key(column)
        return f"column {key[:60]!r}" if isinstance(key, str) else f"column {key} (0-based)"


def infer_layout(sample: Sample, header: bool | None, feature_names: list[str] | None) -> Layout:
    records, column_count = sample.records, sample.column_count
    if sample.delimiter == " ":
        records = [_join_comment_marker(record) for record in records]
    index = None if header is False else _find_text_header(records, column_count)
    if index is None:
        index = _count_titles(records, column_count)
        first, *following = rows = records[index:]
        if header is False or not (header or is_header(first, following, feature_names)):
            width = max(_get_trimmed_width(row.cells[:column_count]) for row in rows)
            return Layout(sample.delimiter, None, max(width, 1), rows, first.first_line)
    header_record, *rows = records[index:]
    names = _normalize_names(header_record.cells)
    if _has_unnamed_row_names(names, rows):
        names.insert(0, "")
    width = max(
        _get_trimmed_width(cells[: len(names)]) for cells in [names, *(row.cells for row in rows)]
    )
    return Layout(sample.delimiter, names[:width], width, rows, header_record.last_line + 1)


def _find_text_header(records: list[Record], column_count: int) -> int | None:
    """Return the index of the text line with the most distinct cells before the first possible
    data row. Lines that fit `column_count` take precedence."""
    later_rows = [r.cells for r in records[len(records) // 2 :] if len(r.cells) == column_count]
    numeric_columns = {
        column for column in range(column_count) if any(is_numeric(r[column]) for r in later_rows)
    }
    best_index, best_score = None, (False, 0)
    for index, (_, cells, _) in enumerate(records):
        numeric_indices = {column for column, cell in enumerate(cells) if is_numeric(cell)}
        width, is_comment = _get_trimmed_width(cells), cells[0].startswith("# ")
        is_metadata = (
            0 not in numeric_indices and len(numeric_indices) == 1 and width < column_count
        )
        if numeric_indices and not is_metadata and not is_comment:
            break
        fits, name_count = score = (width <= column_count, len(set(cells) - MISSING_VALUES))
        if (
            len(cells) >= max(column_count - 1, min(column_count, 2))
            and not _is_padded_title(cells)
            and not numeric_indices
            and name_count
            and score > best_score
            and (fits or not is_comment)
        ):
            if _is_invalid_data_row(cells, records[index + 1 :], numeric_columns):
                break
            best_index, best_score = index, score
    return best_index


def _is_padded_title(cells: list[str]) -> bool:
    return len(cells) > 1 and _get_trimmed_width(cells) == 1


def _is_invalid_data_row(
    cells: list[str], following: list[Record], numeric_columns: set[int]
) -> bool:
    """A line without numbers is still a data row if all its numeric columns are missing, or if one
    of its text cells recurs in the same column of a data row, as labels do."""
    rows = [row.cells for row in following if any(map(is_numeric, row.cells))]
    text_columns = {column for column, cell in enumerate(cells) if cell not in MISSING_VALUES}
    if len({cells[column] for column in text_columns & numeric_columns}) > 2:
        return False  # A header, even if a column named "spam" contains the label "spam".
    if any(row[c : c + 1] == [cells[c]] for c in text_columns - numeric_columns for row in rows):
        return True
    return (
        bool(numeric_columns)
        and not text_columns & numeric_columns
        and len(cells) > max(numeric_columns)
    )


def _count_titles(records: list[Record], column_count: int) -> int:
    """Without a header to mark the table's start, a title is a line that cannot be a data row."""
    starts_with_number = is_numeric(records[-1].cells[0])
    for index, (_, cells, _) in enumerate(records):
        is_comment = cells[0].startswith("# ")
        is_single_cell = len(cells) == 1 or (starts_with_number and _is_padded_title(cells))
        is_title = is_single_cell and column_count > 1 and not re.search(r"\d", cells[0])
        if not (is_comment or is_title) or cells[0] in MISSING_VALUES:
            return index
    return 0


def _has_unnamed_row_names(names: list[str], rows: list[Record]) -> bool:
    """R writes no header cell for its row names, so its header is one cell short."""
    if not rows or any(len(row.cells) != len(names) + 1 for row in rows):
        return False
    first_cells = [row.cells[0] for row in rows]
    are_row_numbers = first_cells == [str(index + 1) for index in range(len(rows))]
    are_names = are_row_numbers or not any(map(is_numeric, first_cells))
    return are_names and len(set(first_cells)) == len(rows) and any(row.cells[-1] for row in rows)


def _join_comment_marker(record: Record) -> Record:
    """The # that starts a comment is not a separate cell."""
    first, *rest = record.cells
    return record._replace(cells=[f"# {rest[0]}", *rest[1:]]) if first == "#" and rest else record


def _normalize_names(cells: list[str]) -> list[str]:
    names = [unicodedata.normalize("NFC", cell.replace("\n", " ")) for cell in cells]
    return [names[0].removeprefix("# "), *names[1:]]  # NumPy writes its header as a comment.


def _get_trimmed_width(cells: list[str]) -> int:
    return next((end for end in range(len(cells), 0, -1) if cells[end - 1]), 0)


LABEL_COLUMN_NAMES = ("label", "class", "target")
_MAX_STEP_RATIO = 1.2

Cells = list[str]


def is_header(first: Record, following: list[Record], feature_names: list[str] | None) -> bool:
    rows = [row.cells for row in following if len(row.cells) == len(first.cells)]
    result = _detect_header(first.cells, rows, feature_names) if rows else False
    if result is None:
        raise InvalidInputError(
            f"Line {first.first_line} could be a header or a data row. "
            "Set header=true or header=false.",
            "/header",
        )
    return result


def _detect_header(cells: Cells, rows: list[Cells], feature_names: list[str] | None) -> bool | None:
    """Return None if the line is ambiguous."""
    if feature_names and set(feature_names) <= set(cells):
        are_digits = all(len(name) == 1 and name.isdecimal() for name in feature_names)
        return None if are_digits and not _has_decimals(rows) else True
    # For each text cell of the line, the cells below it.
    columns = {
        index: [row[index] for row in rows]
        for index, cell in enumerate(cells)
        if cell not in MISSING_VALUES and not is_numeric(cell)
    }
    if any(cells[index] in column for index, column in columns.items()):
        return False
    if label_columns := [columns[i] for i in columns if cells[i].casefold() in LABEL_COLUMN_NAMES]:
        # As the only text cell, and above a text column, "target" could also be a class.
        return True if len(columns) > 1 or all(map(is_numeric, label_columns[0])) else None
    numeric_cells = [cell for cell in cells if is_numeric(cell)]
    if cells[0] == "" and _is_range_from_zero(numeric_cells) and all(row[0] for row in rows):
        return True if _is_row_name_column([row[0] for row in rows]) else None
    edges = [column for index, column in columns.items() if index in (0, len(cells) - 1)]
    if len(columns) == len(edges) == 1 and len(rows) > 1 and all(map(is_numeric, edges[0])):
        return None
    has_unseen_category = any(_is_unseen_category(cells[i], columns[i]) for i in columns)
    if has_unseen_category and _is_axis_sequence(numeric_cells):
        return None
    return None if _is_like_integer_header(cells, rows, numeric_cells) else False


def _is_like_integer_header(cells: Cells, rows: list[Cells], numeric_cells: Cells) -> bool:
    """Increasing integers, with at least two other indicators that they differ from `rows`."""
    if numeric_cells[-1:] == ["0"] and _is_range_from_zero(numeric_cells[:-1]):
        numeric_cells = numeric_cells[:-1]  # Labels concatenated to a data frame restart at 0.
    if len(numeric_cells) < 2 or not all(c.isdecimal() and len(c) < 10 for c in numeric_cells):
        return False
    indicators = [
        _is_range_from_zero(numeric_cells),
        len(rows) > 1 and all(_has_decimals([row]) for row in rows),
        _is_unseen_category(cells[-1], [row[-1] for row in rows]),
    ]
    return all(a < b for a, b in pairwise(map(int, numeric_cells))) and sum(indicators) >= 2


def _is_unseen_category(cell: str, column: Cells) -> bool:
    """Whether `column` repeats its values, as labels do, but does not contain `cell`."""
    return len(column) > 3 and cell not in column and len(set(column)) <= len(column) / 2


def _is_axis_sequence(numeric_cells: Cells) -> bool:
    """1, 2, 3, ..., or a monotonic sequence with small steps, such as years or wavelengths."""
    separator = NumberFormat.from_cells(numeric_cells, None).decimal_separator
    number_format = NumberFormat(separator, has_grouping=True)
    numbers = [number_format.parse_number(cell) or 0.0 for cell in numeric_cells]
    if len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1)):
        return True
    return len(numbers) > 1 and any(
        all(a < b < a * _MAX_STEP_RATIO for a, b in pairwise(sequence))
        for sequence in (numbers, numbers[::-1])
    )


def _is_range_from_zero(cells: Cells) -> bool:
    return len(cells) > 1 and cells == [str(index) for index in range(len(cells))]


def _has_decimals(rows: list[Cells]) -> bool:
    return any(re.search("[.,]", cell) and is_numeric(cell) for row in rows for cell in row)


def _is_row_name_column(column: Cells) -> bool:
    is_index = all(cell.isdecimal() for cell in column) and len(set(column)) == len(column)
    return is_index or not any(map(is_numeric, column))
