"""Pitfalls that users meet in other tools, with one representative test for each."""

import pytest

from tests.api.helpers import CSV_CONTENT_TYPE, assert_rejected, predict, train


@pytest.fixture
def model(app):
    return train(app, X=[{"z": 5, "a": 0}, {"z": 0, "a": 5}], y=[7, 9])["id"]


def test_training_does_not_stop_early(app):
    body = {"X": [[1], [2], [3], [4]], "y": [0, 0, 1, 1]}
    trained = train(app, **body)
    assert trained["status"] == "converged"
    assert predict(app, trained["id"], body["X"])["predictions"] == body["y"]


def test_inseparable_rows_are_reported_with_their_true_error_count(app):
    body = {"X": [[0], [1], [2]], "y": [0, 1, 0]}
    trained = train(app, **body)
    assert (trained["status"], trained["separable"]) == ("oscillating", False)
    (_, false_positives), (false_negatives, _) = predict(app, trained["id"], **body)["confusion"]
    assert trained["training_errors"] == false_positives + false_negatives > 0


def test_continuous_labels_are_not_treated_as_classes(app):
    response = app.http.post("/train", json={"X": [[1], [2], [3]], "y": [0.13, 0.58, 0.91]})
    assert "measurements" in assert_rejected(response, pointer="/y")


@pytest.mark.parametrize("misspelling", ["Thé", "thé ", "thé.", "the\u0301"])
def test_a_misspelled_label_is_a_separate_class_only_if_listed(app, misspelling):
    body = {"X": [[0], [1], [2]], "y": ["thé", "café", misspelling]}
    assert "`classes`" in assert_rejected(app.http.post("/train", json=body), pointer="/y/2")
    assert train(app, **body, classes=body["y"])["classes"] == body["y"]


@pytest.mark.parametrize("line", ["3,tall,1", "3,null,1", "3,NaN,1", "3,1"])
def test_an_invalid_line_in_a_file_is_named(app, line):
    response = app.http.post(
        "/train", content=f"a,b,c\n1,2,0\n2,1,0\n{line}\n", headers=CSV_CONTENT_TYPE
    )
    assert "line 4" in assert_rejected(response).lower()


def test_objects_are_matched_by_name_and_an_integer_label_stays_an_integer(app, model):
    assert repr(predict(app, model, [{"a": 0, "z": 5}])["predictions"]) == "[7]"
    response = app.http.post("/predict", json={"model": model, "X": [{"z": 5}]})
    assert '"a"' in assert_rejected(response, pointer="/X/0")


def test_a_single_line_of_numbers_is_a_row(app, model):
    response = app.http.post(f"/predict?model={model}", content="5,0", headers=CSV_CONTENT_TYPE)
    assert response.json()["predictions"] == [7]


def test_a_score_that_overflows_is_rejected(app, model):
    response = app.http.post("/predict", json={"model": model, "X": [[1e308, -1e308]]})
    assert "overflows" in assert_rejected(response, pointer="/X/0")


def test_continued_training_with_a_new_label_lists_the_classes(app, model):
    response = app.http.post("/train", json={"X": [[1, 1]], "y": [8], "initial_model": model})
    assert "7, 9" in assert_rejected(response, pointer="/y/0")
