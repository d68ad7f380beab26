"""Recognize and parse numeric cells."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

MISSING_VALUES = frozenset(
    ["", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"]
)
BOOLEANS = {"true": True, "false": False}  # Matched case-insensitively.

_GROUP_SEPARATORS = "\xa0\u202f\u2009'’"  # Valid with either decimal separator.


def _compile_number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = (
        rf"(?P<grouped>[1-9]\d{{0,2}}(?:[{thousands}{_GROUP_SEPARATORS}]\d{{3}})+)"
        rf"(?:[{decimal}]\d+)?"
    )
    trailing = r"\." if decimal == "." else ""  # "1." is a number; "1," ends with a delimiter.
    ungrouped = rf"(?:\d+(?:[{decimal}]\d+|{trailing})?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    return re.compile(rf"[-+−]?(?:{ungrouped}|{grouped})", re.ASCII)


# Each is keyed by decimal separator.
_NUMBER_PATTERNS = {".": _compile_number_pattern(".", ","), ",": _compile_number_pattern(",", ".")}
_UNGROUPED_PATTERNS = {decimal: re.compile(rf"[-+0-9eE{decimal}]*") for decimal in ".,"}
_FLOAT_TRANSLATIONS = {
    ".": str.maketrans("−", "-", "," + _GROUP_SEPARATORS),
    ",": str.maketrans("−,", "-.", "." + _GROUP_SEPARATORS),
}


def is_numeric(cell: str) -> bool:
    """Whether `cell` is a valid feature: a number with either decimal separator, or a boolean."""
    return any(p.fullmatch(cell) for p in _NUMBER_PATTERNS.values()) or cell.lower() in BOOLEANS


@dataclass(frozen=True)
class NumberFormat:
    decimal_separator: str = "."
    has_grouping: bool = False  # The thousands separator is known, so 1,234 is unambiguous.

    @classmethod
    def from_cells(cls, cells: Iterable[str], decimal: str | None) -> Self:
        """Use the `decimal` option if it is set, else the majority of the unambiguous cells."""
        if decimal:
            return cls("." if decimal == "point" else ",", has_grouping=True)
        matches: dict[str, list[re.Match[str]]] = {".": [], ",": []}
        for cell in cells:
            point, comma = (_NUMBER_PATTERNS[separator].fullmatch(cell) for separator in matches)
            if (match := point or comma) and not (point and comma):
                matches["." if point else ","].append(match)
        separator = "," if len(matches[","]) > len(matches["."]) else "."
        return cls(separator, has_grouping=any(match["grouped"] for match in matches[separator]))

    def parse_number(self, cell: str) -> float | None:
        """Return the nearest float64, as JSON does; None if `cell` is non-numeric or ambiguous."""
        match = _NUMBER_PATTERNS[self.decimal_separator].fullmatch(cell)
        if not match or (match["grouped"] and not self.has_grouping and _is_ambiguous(cell)):
            return None
        return float(cell.translate(_FLOAT_TRANSLATIONS[self.decimal_separator]))

    def parse_ungrouped(self, cells: list[str]) -> list[float] | None:
        """Fast path for a row. Return None unless all cells are finite numbers without grouping."""
        if not _UNGROUPED_PATTERNS[self.decimal_separator].fullmatch("".join(cells)):
            return None
        try:
            values = [float(cell.replace(",", ".")) for cell in cells]
        except ValueError:
            return None
        return values if math.isfinite(sum(values)) else None


def _is_ambiguous(cell: str) -> bool:
    return ("." in cell or "," in cell) and all(
        pattern.fullmatch(cell) for pattern in _NUMBER_PATTERNS.values()
    )
