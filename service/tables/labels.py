"""Validate the raw strings of a label column, and convert them to labels of one type."""

import math
import re
import unicodedata
from collections.abc import Mapping

import numpy as np

from service.common import Floats, InvalidInputError, Label, format_list, quote_value
from service.tables import numeric_strings, records

# Each distinct raw label, and the location of its first occurrence, such as "line 4".
LabelLocations = Mapping[str, str]
_TOTAL_LABELS = ("total", "totals", "grand total", "sum", "average", "mean")
_MIN_ROWS_FOR_TOTAL = 6  # With fewer rows, labels such as 1, 2, 3 form a sum by coincidence.


def normalize_label(raw_label: str) -> str:
    """Normalize a label for comparison: ignore case, extra whitespace and a trailing period."""
    normalized = " ".join(unicodedata.normalize("NFKC", raw_label).casefold().split())
    return normalized.removesuffix(".") or normalized


def parse_labels(
    locations: LabelLocations, number_format: numeric_strings.NumberFormat, label_case: str
) -> Mapping[str, Label]:
    numbers = {
        raw_label: number
        for raw_label in locations
        if (number := _parse_numeric_label(raw_label, number_format)) is not None
    }
    if len(numbers) == len(locations):
        values = numbers.values()
        are_integers = any(isinstance(n, int) for n in values) and all(map(_is_int64, values))
        return {raw_label: int(n) if are_integers else float(n) for raw_label, n in numbers.items()}
    if all(raw_label.lower() in numeric_strings.BOOLEANS for raw_label in locations):
        return {raw_label: numeric_strings.BOOLEANS[raw_label.lower()] for raw_label in locations}
    return parse_string_labels(locations, label_case)


def parse_string_labels(locations: LabelLocations, label_case: str) -> Mapping[str, Label]:
    labels: dict[str, Label] = {}
    first_variants: dict[str, str] = {}
    for raw_label, location in locations.items():
        if re.search(r"[\x00-\x08\x0a-\x1f]", records.strip_padding(raw_label)):
            raise InvalidInputError(
                f"The label {quote_value(raw_label)} on {location} contains a line break or a "
                'control character. Remove it, or the unmatched quote (") that encloses it.'
            )
        key = raw_label if label_case == "keep" else normalize_label(raw_label)
        first = first_variants.setdefault(key, raw_label)
        if label_case == "refuse" and _clean_label(first) != _clean_label(raw_label):
            raise InvalidInputError(
                f"The labels {quote_value(first)} on {locations[first]} and "
                f"{quote_value(raw_label)} on {location} differ only by case, whitespace or a "
                "period. Make them identical, or set label_case=merge (one class) or "
                "label_case=keep (two).",
                "/label_case",
            )
        labels[raw_label] = _clean_label(first)
    return labels


def match_classes(
    locations: LabelLocations, number_format: numeric_strings.NumberFormat, classes: list[Label]
) -> Mapping[str, Label]:
    """Map each raw label to a class: by exact text, else numeric value, else normalized text."""
    by_text = {str(label): label for label in classes}
    by_value = {label: label for label in classes if not isinstance(label, str)}
    by_normalized_text: dict[str, list[Label]] = {}
    for label in classes:
        by_normalized_text.setdefault(normalize_label(str(label)), []).append(label)
    labels: dict[str, Label] = {}
    for raw_label, location in locations.items():
        if (text := _clean_label(raw_label)) in by_text:
            labels[raw_label] = by_text[text]
        elif (n := _parse_numeric_label(raw_label, number_format)) is not None and n in by_value:
            labels[raw_label] = by_value[n]
        elif len(matches := by_normalized_text.get(normalize_label(raw_label), [])) == 1:
            labels[raw_label] = matches[0]
        else:
            raise InvalidInputError(
                f"The label {quote_value(raw_label)} on {location} is not one of the model's "
                f"classes: {format_list(map(repr, classes))}. "
                "Use a value from `classes`, or omit the label column."
            )
    return labels


def _clean_label(raw_label: str) -> str:
    return unicodedata.normalize("NFC", records.strip_padding(raw_label))


def _parse_numeric_label(
    raw_label: str, number_format: numeric_strings.NumberFormat
) -> int | float | None:
    """Return None for text, and for a number out of range, such as a 30-digit code."""
    number = number_format.parse_number(raw_label)
    if number is None or not math.isfinite(number):
        return None
    if re.fullmatch(r"[-+−]?[0-9]+", raw_label):
        is_in_range = len(raw_label) < 30 and abs(number) < 2**63
        return int(raw_label.replace("−", "-")) if is_in_range else None
    return number


def _is_int64(number: float) -> bool:
    return number == int(number) and abs(number) < 2**63


def reject_total_row(X: Floats, y: list[Label], location: str) -> None:
    """A spreadsheet's final row of totals would otherwise become a class. The last row is a total
    if its label is unique and denotes a total, and its features are the sums or means of the other
    rows."""
    last_label = y[-1]
    if len(y) < 3 or y.index(last_label) < len(y) - 1:
        return
    if isinstance(last_label, str):
        is_total_label = normalize_label(last_label).rstrip(":") in _TOTAL_LABELS
    else:
        is_total_label = len(y) >= _MIN_ROWS_FOR_TOTAL and last_label == sum(map(float, y[:-1])) > 1
    if not is_total_label:
        return
    with np.errstate(all="ignore"):
        sums = X[:-1].sum(axis=0)
        aggregates = [sums, sums / (len(X) - 1)] if isinstance(last_label, str) else [sums]
        if any(np.allclose(X[-1], aggregate, rtol=0.01) for aggregate in aggregates):
            raise InvalidInputError(
                f"The last row, on {location}, is the sum or mean of the other rows. Remove it."
            )
