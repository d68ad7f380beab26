import pytest


@pytest.mark.parametrize(
    "text",
    ["5,0", "5 0\n", "z,a\n5,0", "a,z\n0,5", "A,id,Z\n0,x1,5", ",a,z\n3,0,5", "a,n,z\n0,7,5"],
)
def test_features_follow_the_model_order(read_prediction, text):
    table = read_prediction(text)
    assert (table.X.tolist(), table.y, table.label_column) == ([[5, 0]], None, None)


def test_columns_match_by_index_without_feature_names(read_prediction):
    assert read_prediction("x,y\n0,1\n1,0", names=None, classes=[0, 1]).X.tolist() == [
        [0, 1],
        [1, 0],
    ]


def test_single_feature_file_has_one_number_per_line(read_prediction, capture_error):
    assert read_prediction("1\n2.5\n", names=None, width=1).X.tolist() == [[1], [2.5]]
    assert "Line 2" in capture_error(read_prediction, '1\n""\n2\n', names=None, width=1).detail


def test_numeric_feature_names_identify_the_header(read_prediction):
    assert read_prediction("2020,2019\n1,2\n", names=["2019", "2020"]).X.tolist() == [[2, 1]]


def test_missing_feature_is_named_in_the_error(read_prediction, capture_error):
    assert "'z'" in capture_error(read_prediction, "a,b\n0,5").detail


def test_label_column_is_never_used_as_a_feature(read_prediction, capture_error):
    assert "takes 2" in capture_error(read_prediction, "a,label\n0,7", names=None).detail


@pytest.mark.parametrize("missing", ["refuse", "drop"])
def test_no_row_is_dropped(read_prediction, capture_error, missing):
    assert "Line 2" in capture_error(read_prediction, "5,0\n?,1\n0,5", missing=missing).detail


@pytest.mark.parametrize(
    ("text", "classes", "options", "label"),
    [
        ("z,a,label\n5,0,7.0", [7, 9], {}, 7),
        ("z,a,y\n5,0,7", [7, 9], {}, 7),
        ("5,0,7", [7.0, 9.0], {"label": "2"}, 7.0),
        ("5,0,7", ["7", "x"], {"label": "2"}, "7"),
        ("5,0,OAK", ["elm", "oak"], {}, "oak"),
        ("tree,a,z\noak,0,5", ["elm", "oak"], {}, "oak"),
        ("z,a,ripe\n5,0,TRUE", [False, True], {}, True),
    ],
)
def test_labels_are_converted_to_the_model_classes(read_prediction, text, classes, options, label):
    table = read_prediction(text, classes=classes, **options)
    assert (table.X.tolist(), repr(table.y)) == ([[5, 0]], repr([label]))


def test_extra_numeric_column_is_not_inferred_as_the_label(read_prediction, capture_error):
    assert "label=" in capture_error(read_prediction, "5,0,7").detail
    assert "label=" in capture_error(read_prediction, "5,0,TRUE", classes=[False, True]).detail


def test_empty_label_column_yields_no_labels(read_prediction):
    assert read_prediction("z,a,label\n5,0,\n0,5,?\n").y is None


def test_unknown_label_error_lists_the_classes(read_prediction, capture_error):
    assert "7, 9" in capture_error(read_prediction, "z,a,label\n5,0,8").detail


def test_row_equal_to_numeric_feature_names_is_not_silently_skipped(read_prediction, capture_error):
    assert (
        capture_error(read_prediction, "1,0\n1,1\n", names=["0", "1"]).field_errors[0][0]
        == "/header"
    )
    assert read_prediction("1,0\n1,1\n", names=["0", "1"], header=False).X.tolist() == [
        [1, 0],
        [1, 1],
    ]
    assert read_prediction("1,0\n2.5,3\n", names=["0", "1"]).X.tolist() == [[3, 2.5]]
