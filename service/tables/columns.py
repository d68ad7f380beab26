"""Select the label column and the feature columns."""

import csv
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass

from service.common import InvalidInputError, Label, format_list, quote_value
from service.tables import labels
from service.tables.layout import LABEL_COLUMN_NAMES, Layout
from service.tables.numeric_strings import BOOLEANS, MISSING_VALUES, is_numeric
from service.tables.options import TableOptions


@dataclass(frozen=True)
class Columns:
    """0-based column indices."""

    features: list[int]
    label: int | None
    label_defaults_to_last: bool = False  # Neither `label` nor the header identified the column.


def select_training_columns(layout: Layout, options: TableOptions) -> Columns:
    resolver = _ColumnResolver(layout, options)
    label = resolver.label
    if label is None:
        label = _find_label_by_name(layout, resolver.unassigned)
    label_defaults_to_last = label is None
    if label is None and resolver.included:
        label = resolver.included[-1]
        if label in resolver.features:
            raise InvalidInputError(
                "The last column is the label by default, but `features` includes it "
                f"({layout.describe_column(label)}). Set `label` to the label column.",
                "/label",
            )
    features = resolver.features or [column for column in resolver.included if column != label]
    if not features:
        raise InvalidInputError(
            "Training requires a label column and at least one feature column, but no feature "
            "column remains. If the file has more columns than were detected, set `delimiter`.",
            "/delimiter" if layout.column_count == 1 else "/ignore",
        )
    columns = Columns(features, label, label_defaults_to_last)
    _reject_text_features(layout, columns, suggest_label=label_defaults_to_last)
    return columns


def select_prediction_columns(
    layout: Layout,
    options: TableOptions,
    feature_names: list[str] | None,
    feature_count: int,
    classes: list[Label],
) -> Columns:
    resolver = _ColumnResolver(layout, options)
    label = resolver.label
    features = resolver.features or [column for column in resolver.included if column != label]
    match_by_name = bool(feature_names and layout.names)
    if feature_names and match_by_name:
        features = _match_features_by_name(resolver, features, feature_names)
        label_candidates = sorted(set(resolver.unassigned) - set(features))
    elif resolver.features or len(features) > feature_count:
        label_candidates = resolver.unassigned
    else:
        label_candidates = [c for c in resolver.unassigned if _has_label_name(layout, c)]
    if label is None:
        label = _infer_label_column(layout, label_candidates, classes, match_by_name)
        features = [column for column in features if column != label]
        if label is not None and set(layout.get_cells(label)) <= MISSING_VALUES:
            label = None  # The rows are unlabelled.
    if len(features) != feature_count:
        hint = " Identify a label column with label=, or exclude columns with ignore=."
        raise InvalidInputError(
            f"The model takes {feature_count} feature(s), but line "
            f"{layout.sample_rows[0].first_line} has {len(features)}."
            f"{hint if len(features) > feature_count else ''}"
        )
    columns = Columns(features, label)
    _reject_text_features(layout, columns, suggest_label=resolver.label is None)
    return columns


def get_feature_names(layout: Layout, features: list[int]) -> list[str] | None:
    if layout.names is None:
        return None
    names = [str(layout.get_key(column)) for column in features]
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise InvalidInputError(
            f"{count} columns are named {quote_value(name)}. Rename them, or exclude all but one "
            "by index with `ignore`.",
            "/ignore",
        )
    return names


class _ColumnResolver:
    """Resolves `label`, `features` and `ignore` to column indices."""

    def __init__(self, layout: Layout, options: TableOptions) -> None:
        self.layout = layout
        self._by_name: dict[str, list[int]] = defaultdict(list)
        self._by_normalized_name: dict[str, list[int]] = defaultdict(list)
        for column in range(len(layout.names or [])):
            self._by_name[str(layout.get_key(column))].append(column)
            self._by_normalized_name[normalize_name(str(layout.get_key(column)))].append(column)
        self.label = self._resolve_key(options.label, "label") if options.label else None
        self.features = self._resolve_keys(options.features or "", "features")
        ignored = set(self._resolve_keys(options.ignore or "", "ignore"))
        assigned = [*self.features, *ignored, *([] if self.label is None else [self.label])]
        for column, count in Counter(assigned).items():
            if count > 1:
                raise InvalidInputError(
                    f"`label`, `features` and `ignore` list {layout.describe_column(column)} "
                    f"{count} times in total. List it once.",
                    "/features" if column in self.features else "/ignore",
                )
        self.included = [column for column in layout.data_columns if column not in ignored]
        self.unassigned = sorted(set(self.included) - set(assigned))

    def find_columns(self, name: str) -> list[int]:
        return self._by_name.get(name) or self._by_normalized_name.get(normalize_name(name), [])

    def _resolve_keys(self, value: str, field: str) -> list[int]:
        try:
            keys = [value] if self.find_columns(value) else next(csv.reader([value]))
        except csv.Error:
            raise InvalidInputError(
                f"`{field}` must be one line of names or indices.", f"/{field}"
            ) from None
        return [self._resolve_key(key, field) for key in keys if key.strip()]

    def _resolve_key(self, key: str, field: str) -> int:
        key, layout = key.strip(), self.layout
        matches = self.find_columns(key)
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise InvalidInputError(
                f"Several columns are named {quote_value(key)}. "
                f"Use an index in `{field}`: {format_list(matches)}.",
                f"/{field}",
            )
        if key.isdecimal() and len(key) < 10 and int(key) < layout.column_count:
            return int(key)
        names = f"are {format_list(map(quote_value, layout.names))}" if layout.names else None
        raise InvalidInputError(
            f"There is no column {quote_value(key)} for `{field}`. The columns "
            f"{names or 'have no header'}; their indices are 0 to {layout.column_count - 1}.",
            f"/{field}",
        )


def _match_features_by_name(
    resolver: _ColumnResolver, candidates: list[int], feature_names: list[str]
) -> list[int]:
    allowed = set(candidates)
    matches = {
        name: [column for column in resolver.find_columns(name) if column in allowed]
        for name in feature_names
    }
    if missing_names := [name for name, columns in matches.items() if not columns]:
        available = (quote_value(str(resolver.layout.get_key(column))) for column in candidates)
        raise InvalidInputError(
            "The file lacks the model's feature(s) "
            f"{format_list(map(quote_value, missing_names))}. "
            f"Its columns are {format_list(available)}."
        )
    match_counts = Counter(column for columns in matches.values() for column in columns)
    for name, columns in matches.items():
        if len(columns) > 1 or match_counts[columns[0]] > 1:
            raise InvalidInputError(
                f"Exactly one column must be named {quote_value(name)}. Rename the others."
            )
    return [columns[0] for columns in matches.values()]


def _has_label_name(layout: Layout, column: int) -> bool:
    return str(layout.get_key(column)).casefold() in LABEL_COLUMN_NAMES


def _find_label_by_name(layout: Layout, candidates: list[int]) -> int | None:
    matches = [column for column in candidates if _has_label_name(layout, column)]
    if len(matches) > 1:
        raise InvalidInputError(
            f"The label column is ambiguous: {format_list(map(layout.describe_column, matches))}. "
            "Set `label` to one of them.",
            "/label",
        )
    matches += [
        column
        for column in layout.data_columns[:1]
        if column in candidates and layout.get_key(column) in ("y", "Y")
    ]
    return matches[0] if matches else None


def _infer_label_column(
    layout: Layout, candidates: list[int], classes: list[Label], match_by_name: bool
) -> int | None:
    """Find a column that is named as a label, or contains only the model's classes. Numeric values
    do not identify one: an id followed by a 0/1 feature would look the same."""
    if (label := _find_label_by_name(layout, candidates)) is not None:
        return label
    normalized_classes = {labels.normalize_label(str(label)) for label in classes}

    def is_text(cell: str) -> bool:
        return not is_numeric(cell) or (match_by_name and cell.lower() in BOOLEANS)

    matches = [
        column
        for column in candidates
        if (cells := set(layout.get_cells(column)) - MISSING_VALUES)
        and all(labels.normalize_label(cell) in normalized_classes for cell in cells)
        and (layout.get_key(column) == "y" or any(is_text(cell) for cell in cells))
    ]
    return matches[0] if len(matches) == 1 else None


def _reject_text_features(layout: Layout, columns: Columns, suggest_label: bool) -> None:
    rows = [
        row for row in layout.sample_rows if len(row.cells) == len(layout.sample_rows[-1].cells)
    ]
    if len(rows) < 2 or len(rows[0].cells) < layout.column_count:
        return  # Too few rows to infer a column's type. `RowParser` reports invalid cells.
    text_columns = [
        column
        for column in columns.features
        if not any(is_numeric(row.cells[column]) for row in rows)
        and any(row.cells[column] not in MISSING_VALUES for row in rows)
    ]
    if not text_columns:
        return
    keys = [str(layout.get_key(column))[:60] for column in text_columns[:20]]
    example = next(row for row in rows if row.cells[text_columns[0]] not in MISSING_VALUES)
    message = (
        "Features must be numbers, but there is text in "
        f"{format_list(map(layout.describe_column, text_columns))}, "
        f"such as {quote_value(example.cells[text_columns[0]])} on line {example.first_line}."
    )
    if columns.label_defaults_to_last and columns.label is not None:
        message += f" The labels are taken from {layout.describe_column(columns.label)}, the last."
    message += f" Encode the text as numbers, or exclude it with ignore={','.join(keys)}."
    if suggest_label:
        ignore_hint = f" and ignore={','.join(keys[1:])}" if keys[1:] else ""
        message += f" If it is the label column, set label={keys[0]}{ignore_hint}."
    raise InvalidInputError(message, "/ignore")


def normalize_name(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().casefold()
