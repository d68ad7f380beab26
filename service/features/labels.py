"""Encodes labels as class indices."""

from collections.abc import Iterable, Sequence

import numpy as np

from service.common import (
    LABEL_TYPE_NAMES,
    Counts,
    Indices,
    InvalidInputError,
    Label,
    Limits,
    format_value,
    format_values,
    validate_label,
)
from service.jit import compile_kernel

# With more distinct integers than this, and few repeats, a label column is a count or an id.
_MAX_UNREPEATED_INTEGER_LABELS = 20
_MAX_RANKED_SPAN = 128


def encode_labels(
    labels: Sequence[Label] | Counts,
    row_count: int,
    classes: Sequence[Label] | None,
    limits: Limits,
) -> tuple[list[Label], Indices]:
    """The classes, inferred if None, and each label's index among them."""
    if len(labels) != row_count:
        raise InvalidInputError(
            f"There are {len(labels):,} labels for {row_count:,} rows. Send one per row.", "/y"
        )
    if isinstance(labels, np.ndarray):
        ranks, unique = np.empty(row_count, np.int32), np.empty(_MAX_RANKED_SPAN, np.int64)
        scratch = np.zeros(_MAX_RANKED_SPAN, np.int32)
        if not classes and (count := _rank_integers(labels, scratch, ranks, unique)) > 1:
            return _infer_classes(unique[:count].tolist(), row_count, limits), ranks
        labels = list[Label](labels.tolist())
    distinct = _list_distinct(labels, "y")
    classes = list(classes or _infer_classes(distinct, row_count, limits))
    indices = {label: index for index, label in enumerate(classes)}
    for label in distinct:
        if label not in indices or _get_type_name(label) != _get_type_name(classes[0]):
            raise InvalidInputError(
                f"{format_value(label)} is not one of the classes: {format_values(classes)}.",
                f"/y/{labels.index(label)}",
            )
    return classes, np.fromiter(map(indices.__getitem__, labels), np.int32, row_count)


def check_classes(classes: Sequence[Label], limits: Limits) -> None:
    limits.check_limit("max_classes", len(classes), "/classes")
    if len(_list_distinct(classes, "classes")) < len(classes):
        raise InvalidInputError("A class is listed twice. List each once.", "/classes")


@compile_kernel
def _rank_integers(labels: Counts, scratch: Indices, ranks: Indices, unique: Counts) -> int:
    """A counting sort, 20 times as fast as `np.unique`. `scratch` is zeroed.

    Fills `ranks` and `unique`. Returns the count of unique labels, or 0 if they span too much.
    """
    low, high, count = labels[0], labels[0], 0
    for i in range(len(labels)):
        low, high = min(low, labels[i]), max(high, labels[i])
    if not 0 <= high - low < len(scratch):
        return 0
    for i in range(len(labels)):
        scratch[np.uintp(labels[i] - low)] = 1
    for offset in range(high - low + 1):
        if scratch[offset]:
            scratch[offset], unique[count] = count, low + offset
            count += 1
    for i in range(len(labels)):
        ranks[i] = scratch[np.uintp(labels[i] - low)]
    return count


def _get_type_name(label: Label) -> str:
    return LABEL_TYPE_NAMES[type(label)]


def _list_distinct(labels: Sequence[Label], field: str) -> list[Label]:
    """In order of appearance. Rejects mixed types, since Python treats true and 1 as equal."""
    type_names = {LABEL_TYPE_NAMES.get(label_type) for label_type in set(map(type, labels))}
    is_uniform = len(type_names) == 1 and None not in type_names
    distinct = list(dict.fromkeys(labels)) if is_uniform else []
    to_validate: Iterable[Label] = distinct or labels
    for label in to_validate:
        try:
            if (actual := _get_type_name(validate_label(label))) != _get_type_name(labels[0]):
                raise ValueError(
                    f"{format_value(label)} is {actual}, but the first label is "
                    f"{_get_type_name(labels[0])}. Use one type"
                )
        except ValueError as error:
            index = next(index for index, other in enumerate(labels) if other is label)
            raise InvalidInputError(f"{error}.", f"/{field}/{index}") from None
    return distinct


def _infer_classes(distinct: Sequence[Label], row_count: int, limits: Limits) -> list[Label]:
    if len(distinct) == 1:
        return _infer_binary_classes(distinct[0])
    if not isinstance(distinct[0], str) and len(distinct) > 2:
        regression_signals = (
            any(label % 1 for label in distinct),
            len(distinct) > _MAX_UNREPEATED_INTEGER_LABELS,
            len(distinct) > row_count / 2,
        )
        if sum(regression_signals) >= 2:
            raise InvalidInputError(
                f"These look like measurements, not classes: {len(distinct):,} distinct values "
                f"in {row_count:,} rows. Group them into classes, or list them in `classes`.",
                "/y",
            )
    limits.check_limit("max_classes", len(distinct), "/y")
    return sorted(distinct)


def _infer_binary_classes(label: Label) -> list[Label]:
    """The two classes implied by the one label that every row has."""
    if isinstance(label, bool):
        return [False, True]
    if isinstance(label, str) or label not in (-1, 0, 1):
        raise InvalidInputError(
            f"Every row has the label {format_value(label)}. Send `classes` as "
            "[negative, positive] to say which side it is on.",
            "/classes",
        )
    return sorted([label, type(label)(1 if label == 0 else -label)])
