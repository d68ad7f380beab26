import pytest

BIRDS = "bird,site,wing,mass,sex,year\nwren,north,4,9,f,2001\ntit,south,7,18,m,2002\n"


@pytest.mark.parametrize(
    ("header", "label"),
    [("a,Class,b", "Class"), ("TARGET,a,b", "TARGET"), ("y,a,b", "y"), ("x,y,z", "z")],
)
def test_label_column_is_found_by_name_or_defaults_to_last(read_training, header, label):
    assert read_training(header + "\n1,2,3\n4,5,6\n").label_column == label


def test_error_suggests_ignoring_all_text_columns(read_training, capture_error):
    assert "ignore=bird,site,sex" in capture_error(read_training, BIRDS).detail


@pytest.mark.parametrize(
    "options",
    [
        {"label": "bird", "ignore": "site,sex,year"},
        {"label": "0", "ignore": "1, 4,5"},
        {"label": "BIRD", "features": "wing,3"},
    ],
)
def test_columns_are_selected_by_name_or_index(read_training, options):
    table = read_training(BIRDS, **options)
    assert (table.X.tolist(), table.y) == ([[4, 9], [7, 18]], ["wren", "tit"])
    assert (table.column_names, table.label_column) == (["wing", "mass"], "bird")


def test_features_follow_the_requested_order(read_training):
    assert read_training("1,2,3,p\n", features="2,0,1").X.tolist() == [[3, 1, 2]]


@pytest.mark.parametrize(
    ("text", "options", "pointer"),
    [
        (BIRDS, {"label": "beak"}, "/label"),
        (BIRDS, {"ignore": "6"}, "/ignore"),
        (BIRDS, {"label": "wing", "features": "wing"}, "/features"),
        (BIRDS, {"features": "wing,year"}, "/label"),
        ("class,a,label\n1,2,3\n", {}, "/label"),
        ("a,a,kind\n1,2,3\n", {}, "/ignore"),
    ],
)
def test_invalid_column_selection_reports_its_field(
    read_training, capture_error, text, options, pointer
):
    assert capture_error(read_training, text, **options).field_errors[0][0] == pointer


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (["7", "+9", " 7 "], [7, 9, 7]),
        (["1.0", "0.0"], [1.0, 0.0]),
        (["1", "1.0", "0"], [1, 1, 0]),
        (["1", "2.5"], [1.0, 2.5]),
        (["1", "1", "x"], ["1", "1", "x"]),
        (["TRUE", "false"], [True, False]),
        (["Yes", " Yes\xa0", "No", "None"], ["Yes", "Yes", "No", "None"]),
        (["9007199254740993", "1"], [9007199254740993, 1]),
        (["9" * 30, "1"], ["9" * 30, "1"]),
    ],
)
def test_labels_are_builtin_values_of_one_type(read_training, cells, labels):
    y = read_training("a,kind\n" + "".join(f"1,{cell}\n" for cell in cells)).y
    assert list(map(repr, y)) == list(map(repr, labels))


@pytest.mark.parametrize("variant", ["Red oak", "red  oak", "red oak."])
def test_near_duplicate_labels_require_label_case(read_training, capture_error, variant):
    text = f"1,red oak\n2,elm\n3,{variant}\n"
    detail = capture_error(read_training, text).detail
    assert "line 1" in detail and "line 3" in detail
    assert read_training(text, label_case="merge").y == ["red oak", "elm", "red oak"]
    assert read_training(text, label_case="keep").y == ["red oak", "elm", variant]


@pytest.mark.parametrize("name", ["id", "Id"])
def test_id_column_is_a_feature_unless_ignored(read_training, name):
    text = f"{name},a,kind\n1,5,p\n2,6,q\n3,7,p\n"
    assert read_training(text).column_names == [name, "a"]
    assert read_training(text, ignore="id").column_names == ["a"]


def test_leading_text_labels_without_a_header_require_label(read_training, capture_error):
    text = "r,1,2\nq,3,4\np,5,6\n"
    assert "label=" in capture_error(read_training, text).detail
    table = read_training(text, label="0")
    assert (table.X.tolist(), table.y) == ([[1, 2], [3, 4], [5, 6]], ["r", "q", "p"])


def test_text_column_error_suggests_label_unless_it_is_set(read_training, capture_error):
    assert "label=bird and ignore=site,sex." in capture_error(read_training, BIRDS).detail
    assert "label=" not in capture_error(read_training, BIRDS, label="year").detail


def test_missing_value_in_the_default_label_column_suggests_ignore(read_training, capture_error):
    text = "hours,passed,notes\n1,0,\n8,1,retake\n2,0,late\n"
    assert "ignore=notes" in capture_error(read_training, text).detail
    assert "ignore=" not in capture_error(read_training, text, label="notes").detail
    assert read_training(text, ignore="notes").y == [0, 1, 0]


@pytest.mark.parametrize("header", ["", "a,b,c\n", "A title\n\na,b,c\n"])
@pytest.mark.parametrize(
    ("rows", "X", "y"),
    [
        ("True,1.5,p\nFalse,2,q\nTrue,3,q\n", [[1, 1.5], [0, 2], [1, 3]], ["p", "q", "q"]),
        ("TRUE,FALSE,FALSE\nTRUE,TRUE,TRUE\n", [[1, 0], [1, 1]], [False, True]),
        ("false,true,p\ntrue,true,q\n", [[0, 1], [1, 1]], ["p", "q"]),
    ],
)
def test_boolean_features_parse_as_1_and_0(read_training, header, rows, X, y):
    table = read_training(header + rows)
    assert (table.X.tolist(), table.y) == (X, y)
