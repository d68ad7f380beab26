import numpy as np
import pytest

X = [[1.5, -2.0], [3.0, 1200.25], [0.125, 6.0]]
Y = ["oak", "érable", "oak"]
HEADER = "height,girth,tree\n"
ROWS = "1.5,-2,oak\n3,1200.25,érable\n0.125,6,oak\n"


def map_lines(transform):
    return lambda text: "".join(transform(line) + "\n" for line in text.splitlines())


def use_decimal_commas(text):
    return text.replace(",", ";").replace(".", ",")


DIALECTS = {
    "clean": lambda text: text,
    "CR LF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "CR CR LF": lambda text: text.replace("\n", "\r\r\n"),
    "no final newline": str.rstrip,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "decomposed accents": lambda text: text.replace("é", "e\u0301"),
    "semicolons": lambda text: text.replace(",", ";"),
    "decimal commas": use_decimal_commas,
    "decimal commas in tabs": lambda text: use_decimal_commas(text).replace(";", "\t"),
    "decimal commas in spaces": lambda text: use_decimal_commas(text).replace(";", " "),
    "thousands points": lambda text: use_decimal_commas(text).replace("1200", "1.200"),
    "thousands spaces": lambda text: use_decimal_commas(text).replace("1200", "1\xa0200"),
    "thousands commas": lambda text: text.replace("1200.25", '"1,200.25"'),
    "tabs": lambda text: text.replace(",", "\t"),
    "pipes": lambda text: text.replace(",", "|"),
    "runs of spaces": map_lines(lambda line: "  " + line.replace(",", "   ")),
    "spaces, then a tab": map_lines(lambda line: line.replace(",", " ", 1).replace(",", "\t")),
    "padding": lambda text: text.replace(",", " , "),
    "tabs as padding": lambda text: text.replace(",", ",\t"),
    "quotes": map_lines(lambda line: '"' + line.replace(",", '","') + '"'),
    "padded quotes": map_lines(lambda line: '"' + line.replace(",", '", "') + '"'),
    "trailing delimiter": map_lines(lambda line: line + ","),
    "blank rows": lambda text: "\n" + text.replace("\n", "\n \n,,\n"),
    "title": lambda text: "Trees of the park\n\n" + text,
    "title as a spreadsheet saves it": lambda text: "Trees,,\n,,\n" + text,
    "separator line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "comment": lambda text: "# measured in 2020\n" + text,
    "other number formats": lambda text: text.replace("0.125", ".125").replace("3,", "+3.,"),
    "exponents": lambda text: text.replace("1.5", "1.5E+00").replace("-2", "−2e0"),
}


@pytest.mark.parametrize("repeat_count", [1, 5000])
@pytest.mark.parametrize("header", [HEADER, ""])
@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_dialect_parses_to_the_same_table(read_training, dialect, header, repeat_count):
    table = read_training(DIALECTS[dialect](header + ROWS * repeat_count))
    assert table.X.tolist() == X * repeat_count
    assert table.y == Y * repeat_count
    assert table.column_names == (["height", "girth"] if header else None)
    assert (table.label_column, table.dropped_row_count) == ("tree" if header else 2, 0)
    assert table.X.dtype == np.float64
    assert table.X.flags.c_contiguous and table.X.flags.writeable


@pytest.mark.parametrize(
    "text",
    [
        ",a,b,kind\n0,1,2,p\n1,3,4,q\n",
        '"","a","b","kind"\n"Ann",1,2,"p"\n"Bob",3,4,"q"\n',
        '"a" "b" "kind"\n"1" 1 2 "p"\n"2" 3 4 "q"\n',
        "Unnamed: 0,a,b,kind\n0,1,2,p\n1,3,4,q\n",
        ",Unnamed: 0,a,b,kind\n0,0,1,2,p\n1,1,3,4,q\n",
        "Unnamed: 0.1,Unnamed: 0,a,b,kind\n0,0,1,2,p\n1,1,3,4,q\n",
        ",,a,b,kind\n,,1,2,p\n,,3,4,q\n",
        "# a b kind\n1 2 p\n3 4 q\n",
        "# a,b,kind\n1,2,p\n3,4,q\n",
        "Exported,today\nRows,2\n\na,b,kind\n1,2,p\n3,4,q\n",
        "Size,,Answer\na,b,kind\n1,2,p\n3,4,q\n",
        "A title of five words\na b kind\n1 2 p\n3 4 q\n",
    ],
)
def test_row_names_empty_columns_and_metadata_are_not_features(read_training, text):
    table = read_training(text)
    assert (table.X.tolist(), table.y) == ([[1, 2], [3, 4]], ["p", "q"])
    assert table.column_names == ["a", "b"]


def test_column_name_may_equal_one_of_its_labels(read_training):
    assert read_training("a,b,c,spam\n1,2,3,spam\n4,5,6,ham\n").y == ["spam", "ham"]


def test_spaces_inside_cells_do_not_split_them(read_training):
    table = read_training("leaf size\tkind\n1\tclass 1\n2\tclass 2\n")
    assert (table.column_names, table.y) == (["leaf size"], ["class 1", "class 2"])


def test_quoted_cell_may_contain_delimiters_and_line_breaks(read_training):
    table = read_training('"a\n(cm)",note,kind\n' + '1,"one, and\ntwo",p\n' * 20_000, ignore="note")
    assert (table.X.shape, table.column_names) == ((20_000, 1), ["a (cm)"])


@pytest.mark.parametrize("header", ["400,410,class", ",0,1,2"])
def test_numeric_header_is_detected_from_its_other_cells(read_training, header):
    row_name = "r," if header.startswith(",") else ""
    assert len(read_training(f"{header}\n{row_name}1,2,0\n{row_name}3,4,1\n").X) == 2


@pytest.mark.parametrize(
    "text",
    [
        "0,1,2\n0.5,1.5,1\n2.5,3.5,0\n",
        "1,2,target\n3,4,other\n",
        "2019,2020,kind\n1,2,0\n3,4,1\n",
        "2019,2020,kind\n" + "0.5,1.5,p\n2.5,3.5,q\n" * 2,
        "2019,2020,kind\n" + "1,2,p\n3,4,q\n" * 2,
        "400.5,410.5,kind\n" + "0.5,1.5,p\n2.5,3.5,q\n" * 2,
        "3999,6;3997,7;kind\n" + "0,5;1,5;p\n2,5;3,5;q\n" * 2,
        "1,2,3,kind\n" + "1,2,2,p\n3,1,2,q\n" * 2,
        "0,1,0\n0.5,1.5,1\n2.5,3.5,0\n",
    ],
)
def test_ambiguous_first_row_requires_header(read_training, capture_error, text):
    assert capture_error(read_training, text).field_errors[0][0] == "/header"
    assert (
        len(read_training(text, header="true").X) == len(read_training(text, header="false").X) - 1
    )


@pytest.mark.parametrize("rows", ["p,1,2\nq,3,4\n", "0,1,2\n1,3,4\n"])
def test_name_of_a_leading_label_column_never_becomes_a_class(read_training, capture_error, rows):
    text = "kind,2019,2020\n" + rows * 2
    assert capture_error(read_training, text, label="0").field_errors[0][0] == "/header"
    assert read_training(text, label="0", header="true").column_names == ["2019", "2020"]


def test_first_row_with_a_missing_value_is_not_a_data_frame_header(read_training, capture_error):
    text = ",0,1\n3.5,1,0\n5.5,0,1\n"
    assert capture_error(read_training, text, missing="drop").field_errors[0][0] == "/header"
    assert read_training(text, missing="drop", header="false").X.tolist() == [[3.5, 1], [5.5, 0]]


@pytest.mark.parametrize("first", ["5,1,3", "5.1,3.5,1.4", "1,2", "1,1", "0,0,1"])
def test_rare_label_alone_does_not_imply_a_header(read_training, first):
    features = "7," * (first.count(",") + 1)
    assert read_training(f"{first},rare\n" + f"{features}p\n{features}q\n" * 2).y[0] == "rare"


@pytest.mark.parametrize("repeat_count", [1, 200])
def test_last_column_with_a_value_is_not_a_trailing_delimiter(
    read_training, capture_error, repeat_count
):
    assert (
        capture_error(read_training, "1,2,0,\n3,4,1,\n" * repeat_count + "5,6,0,p\n").status == 422
    )


@pytest.mark.parametrize("text", ["0,1,1\n0,0,0\n1,0,1\n", "0,1,p\n0.5,1.5,q\n2.5,3.5,p\n"])
def test_increasing_integers_alone_do_not_imply_a_header(read_training, text):
    assert len(read_training(text).X) == 3


def test_ambiguous_comma_requires_decimal(read_training, capture_error):
    text = "1,234;p\n5,678;q\n"
    assert capture_error(read_training, text).field_errors[0][0] == "/decimal"
    assert read_training(text, decimal="comma").X.tolist() == [[1.234], [5.678]]
    assert read_training(text, decimal="point").X.tolist() == [[1234], [5678]]


@pytest.mark.parametrize(
    ("initial_cell", "final_cell"), [("1,5", "1.250"), ("1.5", "1,250"), ("1", "2,5")]
)
def test_decimal_separator_change_after_the_sample_is_rejected(
    read_training, capture_error, initial_cell, final_cell
):
    error = capture_error(read_training, f"{initial_cell};2;p\n" * 500 + f"{final_cell};2;q\n")
    assert "Line 501" in error.detail and "decimal=" in error.detail
