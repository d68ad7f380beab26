"""Fast path: parse a block of lines by passing their numbers to simdjson as one JSON array.
Lines that this cannot validate fall back to `RowParser`."""

import re
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import simdjson

from service.common import Floats
from service.tables import numeric_strings, records
from service.tables.row_parser import RowParser

# Terminates each row in the flat array, so that a short row and a long row cannot cancel out.
ROW_SENTINEL = -9.87654321e99
_MAX_EDGE_COLUMNS = 4
_QUOTED_CELL = re.compile(r'"[^"]*"')

# Each line's features, still delimited; and the cells of the other columns, by column index.
_SplitLines = tuple[list[str], dict[int, list[str]]]


class Block(NamedTuple):
    values: Floats  # one row per line
    raw_labels: list[str]
    fallback_indices: list[int]  # rows whose values and label `RowParser` must replace


class BlockParser:
    def __init__(self, row_parser: RowParser) -> None:
        layout, features = row_parser.layout, row_parser.columns.features
        self._delimiter = layout.delimiter
        self._decimal_separator = row_parser.number_format.decimal_separator
        self._label = row_parser.columns.label
        self._features = sorted(features)
        self._order = slice(-1) if features == self._features else np.argsort(np.argsort(features))
        self._column_count = max(layout.column_count, len(layout.sample_rows[-1].cells))
        self._trailing_columns = range(layout.column_count, self._column_count)
        self._other_columns = sorted(set(range(self._column_count)) - set(features))
        self._json_parser: Any = simdjson.Parser()

    def parse_lines(self, lines: list[str]) -> Block | None:
        """Return None if a quoted cell may contain a delimiter or a line break."""
        if self._delimiter == " ":
            lines = list(map(records.collapse_spaces, lines))
        feature_rows, other_cells = self._split_edge_columns(lines) or self._split_columns(lines)
        for column, cells in other_cells.items():
            if (unquoted := _strip_quotes(set(cells))) is None:
                return None
            other_cells[column] = list(map(unquoted.__getitem__, cells))
        raw_labels = [""] * len(lines) if self._label is None else other_cells[self._label]
        fallback_indices = {
            index
            for column in self._trailing_columns
            for index, cell in enumerate(other_cells[column])
            if cell
        }
        if self._label is not None and not numeric_strings.MISSING_VALUES.isdisjoint(raw_labels):
            fallback_indices.update(
                index
                for index, raw_label in enumerate(raw_labels)
                if raw_label in numeric_strings.MISSING_VALUES
            )
        if (values := self._parse_numbers(feature_rows)) is None:
            if any('"' in row for row in feature_rows):
                return None
            values = np.empty((len(lines), len(self._features)))
            for index, row in enumerate(feature_rows):
                if row and (row_values := self._parse_numbers([row])) is not None:
                    values[index] = row_values
                elif row or '"' not in lines[index]:
                    fallback_indices.add(index)
                else:
                    return None
        return Block(values, raw_labels, sorted(fallback_indices))

    def _split_edge_columns(self, lines: list[str]) -> _SplitLines | None:
        """If the features are contiguous, split off only the few columns before and after them."""
        first, last = self._features[0], self._features[-1]
        if last - first >= len(self._features) or len(self._other_columns) > _MAX_EDGE_COLUMNS:
            return None
        other_cells = {}
        for column in range(first):
            parts = [line.partition(self._delimiter) for line in lines]
            other_cells[column], lines = [part[0] for part in parts], [part[2] for part in parts]
        for column in range(self._column_count - 1, last, -1):
            parts = [line.rpartition(self._delimiter) for line in lines]
            other_cells[column], lines = [part[2] for part in parts], [part[0] for part in parts]
        return lines, other_cells

    def _split_columns(self, lines: list[str]) -> _SplitLines:
        """A line with a different cell count gets no features, so it falls back."""
        split_lines = (line.split(self._delimiter) for line in lines)
        rows = [row if len(row) == self._column_count else None for row in split_lines]
        get_features = itemgetter(*self._features, 0)  # The extra item forces a tuple.
        feature_rows = [self._delimiter.join(get_features(row)[:-1]) if row else "" for row in rows]
        has_quotes = any('"' in line for line in lines)
        return feature_rows, {
            column: [row[column] if row else "" for row in rows]
            for column in self._other_columns
            if has_quotes or column == self._label or column in self._trailing_columns
        }

    def _parse_numbers(self, rows: list[str]) -> Floats | None:
        """Return None unless each row has one JSON number, which is always finite, per feature."""
        delimiter, separator = self._delimiter, self._decimal_separator
        sentinel = str(ROW_SENTINEL).replace(".", separator)
        text = f"{delimiter}{sentinel}{delimiter}".join(["[0", *rows, "0]"])
        if text.find("[", 1) > 0 or delimiter == separator:
            return None
        if delimiter != ",":
            if ("," if separator == "." else ".") in text:
                return None
            text = text.replace(separator, ".").replace(delimiter, ",")
        try:
            flat = np.frombuffer(self._json_parser.parse(text).as_buffer(of_type="d"))[2:-1]
        except ValueError, TypeError, RuntimeError:
            return None
        stride = len(self._features) + 1
        if len(flat) != len(rows) * stride or np.count_nonzero(flat == ROW_SENTINEL) != len(rows):
            return None
        values = flat.reshape(len(rows), stride)
        return values[:, self._order] if (values[:, -1] == ROW_SENTINEL).all() else None


def _strip_quotes(cells: set[str]) -> dict[str, str] | None:
    """Map each cell to its content. Return None unless all quotes enclose entire cells."""
    if any('"' in cell and not _QUOTED_CELL.fullmatch(cell) for cell in cells):
        return None
    return {cell: records.strip_padding(cell.strip('"')) for cell in cells}
