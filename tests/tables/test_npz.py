import io
import tracemalloc
import zipfile

import numpy as np
import pytest

from service.common.errors import ServiceError
from service.tables.formats import is_npz

X = np.arange(6.0).reshape(3, 2)


def build_npz(save=np.savez, **arrays):
    save(file := io.BytesIO(), **arrays)
    return file.getvalue()


def build_header_only_npz(**headers):
    """The arrays have no data, so an error can name a limit only if it comes from the header."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, (dtype, shape) in headers.items():
            with archive.open(f"{name}.npy", "w") as member:
                header = {"descr": dtype, "fortran_order": False, "shape": shape}
                np.lib.format.write_array_header_1_0(member, header)
    return file.getvalue()


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
@pytest.mark.parametrize("rows", [X, np.asfortranarray(X), X.astype(">f4"), X.astype("u1")])
def test_any_numeric_dtype_and_order_parses_to_the_same_rows(read_training, save, rows):
    body = build_npz(save, X=rows, y=[7, 9, 7])
    table = read_training(body)
    assert is_npz(body) and not is_npz(b"PK,a\n1,2")
    assert (table.X.tolist(), repr(table.y.tolist())) == (X.tolist(), "[7, 9, 7]")
    assert table.X.flags.c_contiguous and table.X.flags.writeable


@pytest.mark.parametrize("y", [["a", "b ", "b"], [b"a", b"b", b"b"], [["a"], ["b"], ["b"]]])
def test_text_labels_are_unpadded_strings(read_training, y):
    assert read_training(build_npz(X=X, y=y)).y == ["a", "b", "b"]


@pytest.mark.parametrize(
    ("arrays", "expected_message"),
    [
        ({"X": X, "y": np.array([1, "a", None], object)}, "pickle"),
        ({"X": X}, "no array y"),
        ({"arr_0": X}, "'arr_0'"),
        ({"X": X, "y": [1, 2]}, "3 rows"),
        ({"X": X, "y": ["a", "A", "b"]}, "label_case"),
        ({"X": X * 1j, "y": [1, 2, 1]}, "complex"),
        ({"X": X[:0], "y": [1]}, "no rows"),
        ({"X": X[None], "y": [1]}, "reshape"),
        ({"X": [[1, 2], [3, np.nan]], "y": [1, 2]}, "X[1, 1]"),
    ],
)
def test_invalid_archive_reports_the_cause(read_training, capture_error, arrays, expected_message):
    assert expected_message in capture_error(read_training, build_npz(**arrays)).detail


def test_rows_with_a_nan_are_dropped_on_request(read_training):
    table = read_training(
        build_npz(X=[[np.nan], [1], [2], [3]], y=[0, 1, np.nan, 0]), missing="drop"
    )
    assert (table.X.tolist(), table.y, table.dropped_row_count) == ([[1], [3]], [1, 0], 2)


def test_sizes_are_checked_before_decompression(read_training, capture_error):
    assert (
        "MAX_CELLS"
        in capture_error(read_training, build_header_only_npz(X=("<f8", (10**6, 10**3)))).detail
    )
    long_labels = build_header_only_npz(X=("<f8", (10**6, 1)), y=("<U9999", (10**6,)))
    assert capture_error(read_training, long_labels).status == 413


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_corruption_at_any_offset_is_rejected_or_harmless(read_training, save):
    body = build_npz(save, X=X, y=["a", "b", "a"])
    for index in range(len(body)):
        for corrupted in [
            body[:index],
            body[:index] + bytes([body[index] ^ 0x55]) + body[index + 1 :],
        ]:
            try:
                assert read_training(corrupted).X.tolist() == X.tolist()
            except ServiceError as error:
                assert error.status < 500


def test_peak_memory_is_close_to_the_array_size(read_training):
    rows = np.ones((20_000, 100), order="F")
    body = build_npz(X=rows, y=np.zeros(20_000, int))
    tracemalloc.start()
    read_training(body)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.3 * rows.nbytes


def test_prediction_accepts_rows_and_optional_labels(read_prediction, capture_error):
    assert read_prediction(build_npz(X=[5, 0])).X.tolist() == [[5, 0]]
    assert repr(read_prediction(build_npz(X=X, y=[7.0, 9.0, 7.0])).y) == "[7, 9, 7]"
    assert "takes 2" in capture_error(read_prediction, build_npz(X=X.T)).detail


def test_archive_with_too_many_arrays_is_rejected(read_training, capture_error):
    extra_arrays = {f"a{number}": 0 for number in range(2000)}
    assert capture_error(read_training, build_npz(X=X, y=[7, 9, 7], **extra_arrays)).status == 413
