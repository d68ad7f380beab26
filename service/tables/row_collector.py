"""Parse rows block by block into a preallocated array. Every non-blank line is stored, counted as
dropped, or reported in an error."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from service.common import Floats, InvalidInputError, Limits
from service.tables.block_parser import Block, BlockParser
from service.tables.decoding import LineReader
from service.tables.records import Record, parse_records
from service.tables.row_parser import RowParser

BLOCK_CHARACTERS = 2**17  # Small enough for the copies of a block to stay in the CPU cache.


class RowCollector:
    def __init__(self, parser: RowParser, capacity: int, limits: Limits) -> None:
        self.parser = parser
        self._limits = limits
        self._next_line = parser.layout.first_data_line
        self._interned_labels: dict[str, str] = {}  # Equal raw labels share one string.
        self.X = np.empty((capacity, len(parser.columns.features)))
        self.raw_labels: list[str] = []
        self.label_locations: dict[str, str] = {}
        self.dropped_count = 0

    def read_rows(self, reader: LineReader) -> None:
        block_parser = BlockParser(self.parser)
        while text := reader.read_lines(BLOCK_CHARACTERS):
            lines = text.removesuffix("\n").split("\n")
            if block := block_parser.parse_lines(lines):
                self._add_block(block, lines)
            else:
                self._add_records(lines, reader)
        # A view needs no reallocation, and the unused capacity is never written, so never resident.
        self.X = self.X[: len(self.raw_labels)]

    def _add_block(self, block: Block, lines: list[str]) -> None:
        values, raw_labels, fallback_indices = block
        line_numbers: Sequence[int] = range(self._next_line, self._next_line + len(lines))
        self._next_line += len(lines)
        if fallback_indices:
            delimiter = self.parser.layout.delimiter
            values, is_kept = values.copy(), np.ones(len(lines), bool)
            for index in fallback_indices:
                records = parse_records([lines[index]], delimiter, line_numbers[index])
                is_blank = not lines[index].strip(delimiter + " ")
                if not is_blank and (row := self._parse_record(next(records))):
                    values[index], raw_labels[index] = row
                else:
                    is_kept[index] = False
            kept_indices = np.flatnonzero(is_kept).tolist()
            values = values[kept_indices]
            raw_labels = [raw_labels[index] for index in kept_indices]
            line_numbers = [line_numbers[index] for index in kept_indices]
        self._append_rows(values, raw_labels, line_numbers)

    def _add_records(self, lines: list[str], reader: LineReader) -> None:
        """A quoted cell may continue past `lines`, into the remaining text of `reader`."""
        end_line = self._next_line + len(lines)
        values, raw_labels, line_numbers = [], [], []
        source = chain((line + "\n" for line in lines), reader)
        for record in parse_records(source, self.parser.layout.delimiter, self._next_line):
            if row := self._parse_record(record):
                values.append(row[0])
                raw_labels.append(row[1])
                line_numbers.append(record.first_line)
            self._next_line = record.last_line + 1
            if self._next_line >= end_line:
                break
        self._append_rows(np.reshape(values, (-1, self.X.shape[1])), raw_labels, line_numbers)

    def _parse_record(self, record: Record) -> tuple[list[float], str] | None:
        if not record.cells:
            return None
        row = self.parser.parse_record(record)
        self.dropped_count += row is None
        return row

    def _append_rows(
        self, values: Floats, raw_labels: list[str], line_numbers: Sequence[int]
    ) -> None:
        start, end = len(self.raw_labels), len(self.raw_labels) + len(raw_labels)
        self._limits.check_shape(end, self.X.shape[1], None)
        self.X[start:end] = values
        if not self._interned_labels.keys() >= set(raw_labels):
            for raw_label, line_number in zip(raw_labels, line_numbers, strict=True):
                if raw_label not in self._interned_labels:
                    self._register_label(raw_label, line_number)
        self.raw_labels += map(self._interned_labels.__getitem__, raw_labels)

    def _register_label(self, raw_label: str, line_number: int) -> None:
        self._interned_labels[raw_label] = raw_label
        self.label_locations[raw_label] = f"line {line_number}"
        column = self.parser.columns.label
        if column is not None and len(self._interned_labels) > self._limits.max_classes:
            raise InvalidInputError(
                f"At line {line_number}, {self.parser.layout.describe_column(column)} has more "
                f"distinct labels than {self._limits.describe_limit('max_classes')}. If it "
                "contains measurements or ids, not classes, set `label` to the label column.",
                "/label",
            )
