"""Parse and validate one row, cell by cell. This is the reference implementation; `BlockParser`
is a fast path to the same values."""

import math
from dataclasses import dataclass

from service.common import InvalidInputError, quote_value
from service.tables.columns import Columns
from service.tables.layout import Layout
from service.tables.numeric_strings import BOOLEANS, MISSING_VALUES, NumberFormat, is_numeric
from service.tables.records import Record


@dataclass(frozen=True)
class RowParser:
    layout: Layout
    columns: Columns
    number_format: NumberFormat
    missing: str | None  # The `missing` option. None in prediction, where it does not apply.

    def parse_record(self, record: Record) -> tuple[list[float], str] | None:
        """Return the row's features and raw label, or None if the row is dropped."""
        self._check_shape(record)
        cells, features, label = record.cells, self.columns.features, self.columns.label
        present = [column for column in features if cells[column] not in MISSING_VALUES]
        values = self.number_format.parse_ungrouped([cells[column] for column in present]) or [
            self._parse_cell(record, column) for column in present
        ]
        if len(values) == len(features) and (label is None or cells[label] not in MISSING_VALUES):
            return values, "" if label is None else cells[label]
        if self.missing == "drop":
            return None
        column = next(c for c in [*features, label] if c is not None and cells[c] in MISSING_VALUES)
        marker = f" ({quote_value(cells[column])})" if cells[column] else ""
        hint = (
            "Provide a value, or set missing=drop to drop such rows."
            if self.missing
            else "Provide a value or remove the row: dropping it would misalign the predictions."
        )
        if column == label and self.columns.label_defaults_to_last:
            hint = (
                "The last column is the label column by default. If it is not the label, exclude "
                f"it with ignore={str(self.layout.get_key(column))[:60]}. Otherwise: {hint}"
            )
        raise InvalidInputError(
            f"Line {record.first_line}, {self.layout.describe_column(column)}: "
            f"the value is missing{marker}. {hint}",
            "/missing",
        )

    def _check_shape(self, record: Record) -> None:
        cell_count, expected_count = len(record.cells), self.layout.column_count
        if cell_count < expected_count or any(record.cells[expected_count:]):
            reference = "the header has" if self.layout.names else "other rows have"
            hint = (
                f"It ends before {self.layout.describe_column(cell_count)}: "
                "complete or remove the line."
                if cell_count < expected_count
                else "Remove the extra cells, or quote any cell that contains the delimiter."
            )
            raise InvalidInputError(
                f"Line {record.first_line} has {cell_count} cell(s), but {reference} "
                f"{expected_count}. {hint}"
            )
        if record.last_line > record.first_line and any(map(self._contains_rows, record.cells)):
            raise InvalidInputError(
                f'A quote (") on line {record.first_line} merges the rows through line '
                f"{record.last_line} into one cell. Remove or close the quote."
            )

    def _contains_rows(self, cell: str) -> bool:
        rows = [line.split(self.layout.delimiter) for line in cell.split("\n")[1:]]
        return any(
            len(row) > max(self.columns.features)
            and all(is_numeric(row[column].strip()) for column in self.columns.features)
            for row in rows
        )

    def _parse_cell(self, record: Record, column: int) -> float:
        cell = record.cells[column]
        if cell.lower() in BOOLEANS:
            return float(BOOLEANS[cell.lower()])
        number = self.number_format.parse_number(cell)
        if number is not None and math.isfinite(number):
            return number
        prefix = (
            f"Line {record.first_line}, {self.layout.describe_column(column)}: {quote_value(cell)}"
        )
        if number is not None:
            raise InvalidInputError(f"{prefix} is too large for float64. Scale the column down.")
        if is_numeric(cell):
            raise InvalidInputError(
                f"{prefix} has an ambiguous decimal separator. Use one separator throughout, and "
                "set decimal=point or decimal=comma.",
                "/decimal",
            )
        message = f"{prefix} is not a number. Use the format -1234.5"
        if record.first_line != self.layout.sample_rows[0].first_line:
            raise InvalidInputError(f"{message}, or exclude the column with `ignore`.")
        if self.layout.names:
            raise InvalidInputError(
                f"{message}. If the line contains units or a second header, remove it."
            )
        raise InvalidInputError(f"{message}. If the line is a header, set header=true.", "/header")
