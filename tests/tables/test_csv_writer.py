import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.tables.csv_writer import write_csv


def parse_csv(body):
    return list(csv.reader(io.StringIO(body.decode(), newline="")))


@settings(derandomize=True, database=None)
@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1))
def test_floats_round_trip(row):
    numeric_row, labelled_row = parse_csv(write_csv(["a"], [row, ["p", *row]]))[1:]
    assert list(map(float, numeric_row)) == list(map(float, labelled_row[1:])) == row


def test_other_values_are_formatted_as_in_json():
    rows = [(7, np.nan, True), ("null", np.nan, np.float64(-1.5)), np.eye(2)[:, 0], [None]]
    assert write_csv(["a"], iter(rows)) == b'a\n7,,true\nnull,,-1.5\n1.0,0.0\n""\n'


@pytest.mark.parametrize("text", ["=1+1", "+a", "-1+1", "@a", "\t=a", " =a", "\r=a"])
def test_text_never_becomes_a_formula(text):
    assert parse_csv(write_csv([text], [[text]])) == [["'" + text]] * 2


@pytest.mark.parametrize("text", ["-1", "a,b", 'say "a"', "a\nb", "a;=b", " é ", ""])
def test_non_formula_text_round_trips(text):
    assert parse_csv(write_csv(["a"], [[text]]))[1] == [text]
