import gzip
import io
import zipfile

import pytest

from service.common.limits import Limits
from service.tables.formats import is_probable_table

VALID_ROWS = "1,2,p\n3,4,q\n"


@pytest.mark.parametrize("repeat_count", [0, 1, 30_000])
@pytest.mark.parametrize(
    ("row", "expected_message"),
    [
        ("1,tall,p", "column 'b': 'tall' is not a number"),
        ("1,inf,p", "column 'b': 'inf' is not a number"),
        ("1,1_0,p", "column 'b': '1_0' is not a number"),
        ("1,[2],p", "column 'b': '[2]' is not a number"),
        ("1,yes,p", "column 'b': 'yes' is not a number"),
        ("1,1e999,p", "column 'b': '1e999' is too large"),
        ("1,null,p", "column 'b': the value is missing"),
        ("1,NaN,p", "column 'b': the value is missing"),
        ("?,2,p", "column 'a': the value is missing"),
        ("1,2,", "column 'kind': the value is missing"),
        ("1,2", "ends before column 'kind'"),
        ("1,2,3,p", "has 4 cell(s)"),
        ('1,2,"p', "quote"),
    ],
)
def test_invalid_row_reports_its_line_number(
    read_training, capture_error, row, expected_message, repeat_count
):
    error = capture_error(
        read_training, "a,b,kind\n\n" + VALID_ROWS * repeat_count + row + "\n" + VALID_ROWS * 2
    )
    assert error.status == 422
    assert f"Line {3 + 2 * repeat_count}" in error.detail and expected_message in error.detail


@pytest.mark.parametrize(
    "first", ["tall,2,p", "tall,wide,p", "NA,NA,r", "?,?,?", "1,2", "1;2;p", "7", "NA"]
)
def test_invalid_first_row_is_not_a_header_or_title(read_training, capture_error, first):
    assert "Line 1" in capture_error(read_training, first + "\n" + VALID_ROWS * 2).detail


@pytest.mark.parametrize("header", ["a,b", "a,b,c,d"])
def test_header_with_a_different_cell_count_is_rejected(read_training, capture_error, header):
    assert "the header has" in capture_error(read_training, header + "\n" + VALID_ROWS).detail


def test_a_short_row_and_a_long_row_do_not_cancel_out(read_training, capture_error):
    assert "Line 201" in capture_error(read_training, VALID_ROWS * 100 + "1,p\n1,2,3,q\n").detail


def test_unmatched_quotes_in_an_ignored_column_do_not_merge_rows(read_training, capture_error):
    text = 'a,note,kind\n1,x,p\n2,",q\n3,y,p\n4,",q\n'
    assert "line 3" in capture_error(read_training, text, ignore="note").detail


@pytest.mark.parametrize("repeat_count", [1, 10_000])
def test_dropped_rows_are_counted_and_empty_rows_are_not(read_training, repeat_count):
    table = read_training("1,2,p\n?,2,r\n\n,,\n3,4,q\n5,6,NA\n" * repeat_count, missing="drop")
    assert (table.X.tolist(), table.y) == (
        [[1, 2], [3, 4]] * repeat_count,
        ["p", "q"] * repeat_count,
    )
    assert table.dropped_row_count == 2 * repeat_count


@pytest.mark.parametrize("row", ["NA,tall,p", "1,2"])
def test_drop_does_not_suppress_other_errors(read_training, capture_error, row):
    assert (
        "Line 3"
        in capture_error(read_training, VALID_ROWS + row + "\n" + VALID_ROWS, missing="drop").detail
    )


@pytest.mark.parametrize("text", ["p,1,2\nq,3,4\nTotal,4,6\n", "1,1,2\n0,3,4\n" * 3 + "3,12,18\n"])
def test_total_row_is_rejected(read_training, capture_error, text):
    assert "sum or mean" in capture_error(read_training, text, label="0").detail


def test_rows_with_stripped_line_endings_are_rejected(read_training, capture_error):
    assert "--data-binary" in capture_error(read_training, "0,0,0" + "0,1,0" + "1,1,1").detail
    assert read_training("1,2,-1").y == [-1]


def test_and_truth_table_has_no_total_row(read_training):
    assert read_training("0,0,0\n0,1,0\n1,0,0\n1,1,1\n").y == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("", "empty"),
        (" \n", "empty"),
        (",,\n", "no rows"),
        ("a,b\n", "no rows"),
        ("1\n2", "feature"),
    ],
)
def test_file_without_rows_or_features_is_rejected(
    read_training, capture_error, text, expected_message
):
    assert expected_message in capture_error(read_training, text).detail


def build_workbook():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    return file.getvalue()


@pytest.mark.parametrize(
    ("body", "name"),
    [
        (build_workbook(), ".xlsx"),
        (gzip.compress(b"1,2", mtime=0), "gzip"),
        (b"+1 1:0.5 3:-1 \r\n-1 2:1\r\n", "LIBSVM"),
        (b"1 " + b"12:0.5 " * 2000, "LIBSVM"),
        (b'{"X": [[1]], "y": [1]}', "JSON"),
        (b"[[1, 2],\n[3, 4]]", "JSON"),
        (b"% trees\n@RELATION trees\n", "ARFF"),
        (b"<!DOCTYPE html>\n<p>1,2", "HTML"),
        (b"@trees.csv", "--data-binary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unsupported_format_is_identified(read_training, capture_error, body, name):
    error = capture_error(read_training, body)
    assert error.status == 400 and name in error.detail
    assert not is_probable_table(body)


@pytest.mark.parametrize(
    "body", [b"5,0", b"a;b\n1,5;x", b"1 2\t1\n", "a\tb\n1\t2".encode("utf-16")]
)
def test_delimited_text_is_detected_as_a_table(body):
    assert is_probable_table(body)


@pytest.mark.parametrize("body", [b"", b"hello there", b"{X: [1, 2, 3]}", b"X=1,2,3&y=2", b"5"])
def test_invalid_json_is_not_detected_as_a_table(body):
    assert not is_probable_table(body)


@pytest.mark.parametrize(
    ("limit", "maximum"),
    [("max_rows", 4), ("max_features", 2), ("max_cells", 8), ("max_classes", 2)],
)
def test_limit_is_exact_and_named_in_the_error(read_training, capture_error, limit, maximum):
    text = "Title\r\na,b,kind\r\n\r\n" + VALID_ROWS * 2 + ",,\n" * 9
    assert len(read_training(text, Limits(**{limit: maximum})).X) == 4
    assert (
        limit.upper() in capture_error(read_training, text, Limits(**{limit: maximum - 1})).detail
    )


def test_row_limit_is_checked_before_parsing(read_training, capture_error):
    assert (
        "MAX_ROWS"
        in capture_error(read_training, "?,2,p\n" + VALID_ROWS * 100, Limits(max_rows=150)).detail
    )


def test_excessive_blank_lines_and_line_length_are_rejected(read_training, capture_error):
    assert "empty" in capture_error(read_training, VALID_ROWS + "\n" * 4_000_000).detail
    assert capture_error(read_training, "1," * 1_000_000).status == 413
