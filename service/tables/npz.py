"""Read the arrays `X` and `y` of a NumPy archive as a table. Sizes are checked from the headers;
nothing is unpickled."""

import io
import math
import zipfile
import zlib
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from service.common import (
    Floats,
    InvalidInputError,
    Label,
    Limits,
    MalformedInputError,
    TooLargeError,
)
from service.tables.labels import LabelLocations, match_classes, parse_string_labels
from service.tables.numeric_strings import NumberFormat
from service.tables.options import TableOptions
from service.tables.table import Table

_CHUNK_BYTES = 2**20
_MAX_DIRECTORY_BYTES = 70_000  # Enough for over 1,000 arrays.
_CORRUPTION_ERRORS = (
    zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError,
    SyntaxError, TokenError, TypeError, ValueError,
)  # fmt: skip
_SAVE_HINT = "Save it with numpy.savez(file, X=X, y=y)."


def read_training_npz(body: bytes, options: TableOptions, limits: Limits) -> Table:
    X, y = _read_arrays(body, options, limits)
    if y is None:
        raise InvalidInputError(f"The .npz has no array y. {_SAVE_HINT}", "/y")
    if X.ndim == 1:
        raise InvalidInputError(
            "X must have two dimensions. For one feature, save X.reshape(-1, 1).", "/X"
        )
    row_indices = _find_complete_rows(X, y, drop_missing=options.missing == "drop")
    dropped_count = len(X) - len(row_indices)
    if dropped_count:
        X, y = _compact_rows(X, row_indices), y[row_indices]
    if y.dtype.kind == "i":
        return Table(X, y.astype(np.int64), None, "y", dropped_count)
    values = y.tolist()
    limits.check_limit("max_classes", len(set(values)), "/y")
    if y.dtype.kind == "U":
        labels = parse_string_labels(_find_label_locations(values, row_indices), options.label_case)
        values = [labels[value] for value in values]
    return Table(X, values, None, "y", dropped_count)


def read_prediction_npz(
    body: bytes, options: TableOptions, limits: Limits, feature_count: int, classes: list[Label]
) -> Table:
    X, y = _read_arrays(body, options, limits)
    X = np.atleast_2d(X)
    if X.shape[1] != feature_count:
        raise InvalidInputError(
            f"The model takes {feature_count} feature(s), but X has {X.shape[1]}.", "/X"
        )
    row_indices = _find_complete_rows(X, y, drop_missing=False)
    if y is None:
        return Table(X)
    raw_labels = list(map(str, y.tolist()))
    labels = match_classes(_find_label_locations(raw_labels, row_indices), NumberFormat(), classes)
    return Table(X, [labels[raw_label] for raw_label in raw_labels], None, "y")


def _find_complete_rows(X: Floats, y: NDArray[Any] | None, drop_missing: bool) -> NDArray[np.intp]:
    """Validate the arrays, and return the indices of the rows without a NaN (a missing value)."""
    if y is not None and len(X) != len(y):
        raise InvalidInputError(f"X has {len(X):,} rows, but y has {len(y):,} labels.", "/y")
    is_complete = np.ones(len(X), bool)
    for name, array in [("X", X), ("y", y)]:
        if (
            array is None
            or array.dtype.kind != "f"
            or np.isfinite([array.min(), array.max()]).all()
        ):
            continue
        is_invalid = np.isinf(array) if drop_missing else ~np.isfinite(array)
        if is_invalid.any():
            index = list(map(int, np.unravel_index(is_invalid.argmax(), array.shape)))
            raise InvalidInputError(
                f"{name}{index} is {array[tuple(index)]}, not a finite number. Correct or remove "
                "the row; in training, missing=drop drops rows with a NaN.",
                "/".join(["", name, *map(str, index)]),
            )
        is_complete &= ~np.isnan(array).reshape(len(X), -1).any(axis=1)
    if not is_complete.any():
        raise InvalidInputError(f"No rows remain: all {len(X):,} have a NaN.", "/X")
    return np.flatnonzero(is_complete)


def _compact_rows(X: Floats, row_indices: NDArray[np.intp]) -> Floats:
    """`X[row_indices]` in place, which is safe because rows only move to lower indices."""
    chunk_rows = max(1, _CHUNK_BYTES // X[0].nbytes)
    for start in range(0, len(row_indices), chunk_rows):
        chunk = row_indices[start : start + chunk_rows]
        X[start : start + len(chunk)] = X[chunk]
    return X[: len(row_indices)]


def _find_label_locations(raw_labels: list[str], row_indices: NDArray[np.intp]) -> LabelLocations:
    first_indices: dict[str, int] = {}
    for raw_label, index in zip(raw_labels, row_indices.tolist(), strict=True):
        first_indices.setdefault(raw_label, index)
    return {raw_label: f"row {index} of y" for raw_label, index in first_indices.items()}


class _ArchiveBuffer(io.BytesIO):
    """Limits the central directory, which `ZipFile` reads in one call and parses in full."""

    is_directory_read = False

    def read(self, size: int | None = -1) -> bytes:
        if not self.is_directory_read and size and size > _MAX_DIRECTORY_BYTES:
            raise TooLargeError(
                f"The .npz's list of arrays exceeds {_MAX_DIRECTORY_BYTES:,} bytes. {_SAVE_HINT}"
            )
        return super().read(size)


def _read_arrays(
    body: bytes, options: TableOptions, limits: Limits
) -> tuple[Floats, NDArray[Any] | None]:
    for field in ("label", "features", "ignore"):
        if getattr(options, field):
            raise InvalidInputError(
                f"`{field}` does not apply to an .npz, where X is the features and y the labels.",
                f"/{field}",
            )
    try:
        with zipfile.ZipFile(buffer := _ArchiveBuffer(body)) as archive:
            buffer.is_directory_read = True
            feature_file, label_file = _open_member(archive, "X"), _open_member(archive, "y")
            if feature_file is None:
                names = ", ".join(repr(n.removesuffix(".npy")[:40]) for n in archive.namelist()[:9])
                raise InvalidInputError(
                    f"The .npz has no array X, only {names}. {_SAVE_HINT}", "/X"
                )
            y = None if label_file is None else _read_labels(label_file, limits)
            return _read_features(feature_file, limits), y
    except _CORRUPTION_ERRORS:
        raise MalformedInputError(f"The .npz is corrupt or truncated. {_SAVE_HINT}") from None


def _open_member(archive: zipfile.ZipFile, name: str) -> IO[bytes] | None:
    for filename in (f"{name}.npy", f"{name.swapcase()}.npy"):
        if filename in archive.namelist():
            # `zipfile` does not limit the output size of the other compression methods.
            method = archive.getinfo(filename).compress_type
            if method not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise MalformedInputError(
                    f"{filename} uses the unsupported ZIP compression method {method}. {_SAVE_HINT}"
                )
            return archive.open(filename)
    return None


def _read_header(file: IO[bytes], name: str, dtype_kinds: str) -> tuple[tuple[int, ...], bool, Any]:
    if np.lib.format.read_magic(file) != (1, 0):  # Later versions allow a 4 GiB header.
        raise MalformedInputError(
            f"{name} is not in .npy format version 1.0. {_SAVE_HINT}", f"/{name}"
        )
    shape, is_fortran_order, dtype = np.lib.format.read_array_header_1_0(file)
    if dtype.kind not in dtype_kinds or (dtype.kind == "f" and dtype.itemsize > 8):
        content = "Python objects, which need pickle" if dtype.hasobject else f"{dtype.name} values"
        conversion = "X.astype(float)" if name == "X" else "y.astype(int) or y.astype(str)"
        raise InvalidInputError(
            f"{name} contains {content}. Save {conversion} instead.", f"/{name}"
        )
    if min(shape, default=0) < 1:
        raise InvalidInputError(
            f"{name} has no rows or no columns: its shape is {shape}.", f"/{name}"
        )
    return shape, is_fortran_order, dtype


def _read_features(file: IO[bytes], limits: Limits) -> Floats:
    shape, is_fortran_order, dtype = _read_header(file, "X", "biuf")
    if len(shape) > 2:
        raise InvalidInputError(f"X has shape {shape}. Save X.reshape(len(X), -1) instead.", "/X")
    limits.check_shape(math.prod(shape[:-1]), shape[-1])
    X = np.empty(shape)
    target = np.atleast_2d(X.T if is_fortran_order else X)
    chunk_rows = max(1, _CHUNK_BYTES // target[0].nbytes)
    for start in range(0, len(target), chunk_rows):
        chunk = target[start : start + chunk_rows]
        chunk[:] = np.frombuffer(file.read(chunk.size * dtype.itemsize), dtype).reshape(chunk.shape)
    return X


def _read_labels(file: IO[bytes], limits: Limits) -> NDArray[Any]:
    shape, _, dtype = _read_header(file, "y", "biufUS")
    if shape[1:] not in [(), (1,)]:
        raise InvalidInputError(f"y must have one label per row, but its shape is {shape}.", "/y")
    limits.check_limit("max_rows", shape[0], "/y")
    if shape[0] * dtype.itemsize * (4 if dtype.kind == "S" else 1) > limits.max_body_bytes:
        raise TooLargeError(
            f"Decompressed, y exceeds {limits.describe_limit('max_body_bytes')}.", "/y"
        )
    y = np.frombuffer(file.read(shape[0] * dtype.itemsize), dtype).reshape(shape[0])
    if dtype.kind == "U":  # NumPy does not validate code points.
        y.tobytes().decode("utf-32-be" if dtype.byteorder == ">" else "utf-32-le")
    return np.strings.decode(y, "utf-8") if dtype.kind == "S" else y
