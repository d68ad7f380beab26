"""Sample a file's first records, and infer its delimiter from them."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from service.common import InvalidInputError
from service.tables import decoding, numeric_strings
from service.tables.records import Record, parse_records

_DELIMITERS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "space": " "}
_MAX_LINES = 100
_MIN_LINES = 6
_MAX_CHARACTERS = 50_000  # Applies once the sample has `_MIN_LINES`.
_MAX_BLANK_LINES = 10_000
_MAX_SCORED_CELLS = 50


@dataclass(frozen=True)
class Sample:
    delimiter: str
    records: list[Record]

    @property
    def column_count(self) -> int:
        """The most common cell count. A count that only the first half has may be a title's."""
        widths = [len(record.cells) for record in self.records]
        later_widths = set(widths[len(widths) // 2 :])
        counts = Counter(width for width in widths if width in later_widths)
        return counts.most_common(1)[0][0] if counts else 0


def read_sample(reader: decoding.LineReader, delimiter_name: str | None) -> Sample:
    lines = _read_first_lines(reader)
    if not any(line.strip() for line in lines):
        raise InvalidInputError(
            f"The file has no rows in its first {len(lines):,} lines."
            if reader.read_lines()
            else "The file is empty."
        )
    samples = {delimiter: _parse_sample(lines, delimiter) for delimiter in _DELIMITERS.values()}
    sample = samples[_DELIMITERS[delimiter_name] if delimiter_name else _infer_delimiter(samples)]
    if not sample.records:
        list(parse_records(lines, sample.delimiter))  # Raises any error that was suppressed.
        raise InvalidInputError("The file has no rows.")
    return sample


def _read_first_lines(reader: decoding.LineReader) -> list[str]:
    lines: list[str] = []
    nonblank_count = character_count = 0
    for line in reader:
        lines.append(line)
        nonblank_count += bool(line.strip())
        character_count += len(line)
        if (
            nonblank_count >= _MAX_LINES
            or (nonblank_count >= _MIN_LINES and character_count >= _MAX_CHARACTERS)
            or len(lines) - nonblank_count > _MAX_BLANK_LINES
        ):
            break
    return lines


def _parse_sample(lines: Iterable[str], delimiter: str) -> Sample:
    records: list[Record] = []
    # The sample may end inside a quote; a real error recurs later.
    with suppress(InvalidInputError):
        records.extend(record for record in parse_records(lines, delimiter) if record.cells)
    return Sample(delimiter, records)


def _infer_delimiter(samples: dict[str, Sample]) -> str:
    """Choose the delimiter that puts the most characters in numeric cells. Spaces also occur inside
    cells, so space is chosen only if the best alternative finds no numbers or leaves them unsplit.
    """
    scores = {delimiter: _score_sample(sample) for delimiter, sample in samples.items()}
    space_score = scores.pop(" ")
    best = max(scores, key=lambda delimiter: (scores[delimiter], samples[delimiter].column_count))
    if space_score > scores[best] and (
        scores[best] == 0 or _is_space_delimited(samples[best], samples[" "])
    ):
        return " "
    return best if samples[best].column_count > 1 else ","


def _score_sample(sample: Sample) -> int:
    column_count = sample.column_count
    rows = [record.cells for record in sample.records if len(record.cells) == column_count > 1]
    return sum(
        len(cell)
        for row in rows
        for cell in row[:_MAX_SCORED_CELLS]
        if numeric_strings.is_numeric(cell)
    )


def _is_space_delimited(alternative: Sample, space_sample: Sample) -> bool:
    records, column_count = alternative.records, alternative.column_count
    split_cells = (cell.split() for record in records for cell in record.cells[:_MAX_SCORED_CELLS])
    line_numbers = {record.first_line for record in records if len(record.cells) == column_count}
    widths = {len(r.cells) for r in space_sample.records if r.first_line in line_numbers}
    return len(widths) == 1 and any(
        len(tokens) > 1 and all(map(numeric_strings.is_numeric, tokens)) for tokens in split_cells
    )
