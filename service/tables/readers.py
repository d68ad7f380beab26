"""Read a file as a table, for training or for prediction. The stages for delimited text are
layout, columns, number format, rows and labels."""

from itertools import islice

from service.common import InvalidInputError, Label, Limits
from service.tables import (
    decoding,
    formats,
    npz,
    records,
    row_collector,
    row_count,
    row_parser,
    sampling,
)
from service.tables.columns import (
    Columns,
    get_feature_names,
    select_prediction_columns,
    select_training_columns,
)
from service.tables.labels import match_classes, parse_labels, reject_total_row
from service.tables.layout import Layout, infer_layout
from service.tables.numeric_strings import NumberFormat
from service.tables.options import TableOptions
from service.tables.table import Table

_NUMBER_FORMAT_SAMPLE_CELLS = 2_000
_MAX_EXTRA_COLUMNS = 1_000
_MAX_UNTERMINATED_ROW_CELLS = 4


def read_training_table(body: bytes, options: TableOptions, limits: Limits) -> Table:
    if formats.is_npz(body):
        return npz.read_training_npz(body, options, limits)
    layout = _read_layout(body, options, limits)
    _reject_joined_lines(body, layout)
    columns = select_training_columns(layout, options)
    names = get_feature_names(layout, columns.features)
    rows = _read_rows(body, layout, columns, options, limits, is_training=True)
    labels = parse_labels(rows.label_locations, rows.parser.number_format, options.label_case)
    y = [labels[raw_label] for raw_label in rows.raw_labels]
    reject_total_row(rows.X, y, rows.label_locations[rows.raw_labels[-1]])
    return Table(
        rows.X,
        y,
        names,
        None if columns.label is None else layout.get_key(columns.label),
        rows.dropped_count,
        has_explicit_order=bool(options.features),
    )


def read_prediction_table(
    body: bytes,
    options: TableOptions,
    limits: Limits,
    *,
    feature_names: list[str] | None,
    feature_count: int,
    classes: list[Label],
) -> Table:
    """`X` has the model's `feature_count` features, in the model's order. No row is dropped."""
    if formats.is_npz(body):
        return npz.read_prediction_npz(body, options, limits, feature_count, classes)
    layout = _read_layout(body, options, limits, feature_names)
    columns = select_prediction_columns(layout, options, feature_names, feature_count, classes)
    names = get_feature_names(layout, columns.features)
    rows = _read_rows(body, layout, columns, options, limits, is_training=False)
    if columns.label is None:
        return Table(rows.X, None, names)
    labels = match_classes(rows.label_locations, rows.parser.number_format, classes)
    return Table(
        rows.X,
        [labels[raw_label] for raw_label in rows.raw_labels],
        names,
        layout.get_key(columns.label),
    )


def _read_layout(
    body: bytes, options: TableOptions, limits: Limits, feature_names: list[str] | None = None
) -> Layout:
    formats.reject_unsupported_format(body, options.encoding)
    sample = sampling.read_sample(
        decoding.LineReader(body, options.encoding, limits), options.delimiter
    )
    _check_column_count(sample.column_count, options, limits)
    layout = infer_layout(sample, options.header, feature_names)
    if not layout.sample_rows:
        # Sampling stops silently at an unmatched quote; parsing after the header reports it.
        lines = decoding.LineReader(body, options.encoding, limits, layout.first_data_line)
        list(islice(records.parse_records(lines, layout.delimiter, layout.first_data_line), 100))
        raise InvalidInputError(
            f"The file has no rows after line {layout.first_data_line - 1}, which was parsed as "
            "the header. If the line endings were stripped, send the file with curl's "
            "--data-binary, not -d."
        )
    return layout


def _reject_joined_lines(body: bytes, layout: Layout) -> None:
    """`curl -d` strips line endings, which concatenates numeric rows into one valid row."""
    if (
        layout.column_count > _MAX_UNTERMINATED_ROW_CELLS
        and b"\n" not in body
        and b"\r" not in body
    ):
        raise InvalidInputError(
            f"The file is one line of {layout.column_count:,} cells. Send it with curl's "
            "--data-binary, since -d strips line endings. If it is one row, end it with a newline."
        )


def _infer_number_format(layout: Layout, columns: Columns, options: TableOptions) -> NumberFormat:
    rows = [row.cells for row in layout.sample_rows if len(row.cells) >= layout.column_count]
    selected = columns.features if columns.label is None else [*columns.features, columns.label]
    cells = (row[c] for row in rows for c in selected if "." in row[c] or "," in row[c])
    return NumberFormat.from_cells(islice(cells, _NUMBER_FORMAT_SAMPLE_CELLS), options.decimal)


def _read_rows(
    body: bytes,
    layout: Layout,
    columns: Columns,
    options: TableOptions,
    limits: Limits,
    *,
    is_training: bool,
) -> row_collector.RowCollector:
    parser = row_parser.RowParser(
        layout,
        columns,
        _infer_number_format(layout, columns, options),
        options.missing if is_training else None,
    )
    capacity = row_count.bound_row_count(
        body,
        decoding.LineReader(body, options.encoding, limits, layout.first_data_line),
        header_line_count=layout.first_data_line - 1,
        feature_count=len(columns.features),
        limits=limits,
    )
    rows = row_collector.RowCollector(parser, capacity, limits)
    rows.read_rows(decoding.LineReader(body, options.encoding, limits, layout.first_data_line))
    if not rows.raw_labels:
        raise InvalidInputError(
            f"No rows remain: all {rows.dropped_count:,} have a missing value. "
            "Exclude the incomplete column with `ignore`.",
            "/ignore",
        )
    return rows


def _check_column_count(column_count: int, options: TableOptions, limits: Limits) -> None:
    """An early, loose check. The exact feature count is checked after column selection."""
    max_columns = limits.max_features + _MAX_EXTRA_COLUMNS
    if options.features or options.ignore:
        max_columns += 4 * limits.max_features
    if column_count > max_columns:
        raise InvalidInputError(
            f"The file has {column_count:,} columns, which exceeds "
            f"{limits.describe_limit('max_features')}."
        )
