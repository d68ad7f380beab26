"""Uploading a file with its fields. tests/tables covers the parsing of its content."""

import io

import numpy as np
import pytest

from service.api.schemas.responses import ModelResponse, Predictions
from tests.api.helpers import (
    CSV_CONTENT_TYPE,
    assert_rejected,
    generate_name,
    get_newest_id,
    train,
    validate_response,
)
from tests.problems import AND

TABLE = "a,b,class\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n"


def post_body(node, url, file, fields, media_type="text/csv"):
    return node.http.post(url, params=fields, content=file, headers={"Content-Type": media_type})


def post_form(node, url, file, fields, media_type="application/octet-stream"):
    file = file.encode() if isinstance(file, str) else file
    return node.http.post(url, data=fields, files={"file": ("a.csv", file, media_type)})


BODY_AND_FORM = pytest.mark.parametrize("send", [post_body, post_form])


@BODY_AND_FORM
@pytest.mark.parametrize(
    ("string_fields", "fields"),
    [
        ({}, {}),
        ({"learning_rate": ".5", "fit_bias": "False"}, {"learning_rate": 0.5, "fit_bias": False}),
        ({"classes": "1,0", "order": "3,2,1,0"}, {"classes": [1, 0], "order": [3, 2, 1, 0]}),
        ({"order": "shuffle", "seed": "3"}, {"order": "shuffle", "seed": 3}),
        ({"initial_weights": "[1, -2]"}, {"initial_weights": [1, -2]}),
        ({"feature_names": ["1", "2"]}, {"feature_names": ["1", "2"]}),
    ],
)
def test_file_and_json_train_the_same_model(sqlite_node, send, string_fields, fields):
    model = validate_response(send(sqlite_node, "/train", TABLE, string_fields), ModelResponse, 201)
    json_model = train(sqlite_node, **AND | {"feature_names": ["a", "b"]} | fields)
    assert (model["weights"], model["options"]) == (json_model["weights"], json_model["options"])
    assert model["data"] == {"rows": 4, "features": 2, "label": "class", "dropped_rows": 0}


@BODY_AND_FORM
def test_a_file_with_labels_is_predicted_and_scored(node, send):
    model = train(node, **AND, feature_names=["b", "a"])["id"]
    response = validate_response(send(node, "/predict", TABLE, {"model": model}), Predictions)
    assert (response["scores"], response["accuracy"]) == ([-3, -1, -2, 0], 1)


def test_classes_field_orders_boolean_classes(sqlite_node):
    response = post_body(sqlite_node, "/train", "1,true\n2,false\n", {"classes": "true,false"})
    assert response.json()["classes"] == [True, False]


@BODY_AND_FORM
@pytest.mark.parametrize(
    "charset", ["ISO-8859-1", "cp1252", "macintosh", "UTF-8", "utf-16le", "utf-16be"]
)
def test_charset_sets_the_encoding(sqlite_node, send, charset):
    file = "x,label\n1,café\n2,thé\n".encode(charset)
    response = send(sqlite_node, "/train", file, {}, f"text/csv; charset={charset}")
    assert response.json()["classes"] == ["café", "thé"]


@BODY_AND_FORM
@pytest.mark.parametrize("charset", ["utf-8", "us-ascii"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_default_charset_accepts_utf8_and_byte_order_marks(sqlite_node, send, charset, encoding):
    file = "1,café\n2,thé\n".encode(encoding)
    response = send(sqlite_node, "/train", file, {}, f"text/csv; charset={charset}")
    assert response.json()["classes"] == ["café", "thé"]


def test_encoding_overrides_charset_and_an_unknown_charset_is_rejected(sqlite_node):
    file, media_type = "1,да\n2,нет\n".encode("cp1251"), "text/csv; charset=klingon"
    assert_rejected(post_body(sqlite_node, "/train", file, {}, media_type), pointer="/encoding")
    response = post_body(sqlite_node, "/train", file, {"encoding": "windows-1251"}, media_type)
    assert response.json()["classes"] == ["да", "нет"]


@BODY_AND_FORM
@pytest.mark.parametrize("layout", [np.ascontiguousarray, np.asfortranarray])
def test_npz_is_detected_from_its_content(sqlite_node, send, layout):
    np.savez(archive := io.BytesIO(), X=layout(AND["X"], float), y=AND["y"])
    model = send(sqlite_node, "/train", archive.getvalue(), {}, "").json()
    response = send(sqlite_node, "/predict", archive.getvalue(), {"model": model["id"]}, "")
    assert (model["weights"], response.json()["accuracy"]) == ([2, 1], 1)


@BODY_AND_FORM
@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"max_epochs": "many"}, "/max_epochs"),
        ({"max_epochs": ["1", "2"]}, "/max_epochs"),
        ({"learning_rate": "0,5"}, "/learning_rate"),
        ({"feature_names": '["\\ud800", "b"]'}, "/feature_names"),
        ({"classes": "[" * 5000}, "/classes"),
        ({"lable": "a"}, "/lable"),
        ({"label": "c"}, "/label"),
        ({"y": "class"}, "/y"),
        ({"header": "maybe"}, "/header"),
    ],
)
def test_invalid_upload_field_is_reported_by_pointer(sqlite_node, send, fields, pointer):
    previous_id = get_newest_id(sqlite_node)
    assert_rejected(send(sqlite_node, "/train", TABLE, fields), pointer=pointer)
    assert get_newest_id(sqlite_node) == previous_id


def test_misspelled_field_error_suggests_the_closest_name(sqlite_node):
    assert "`label`" in assert_rejected(post_body(sqlite_node, "/train", TABLE, {"lable": "a"}))


def test_field_in_both_the_url_and_the_form_is_rejected(sqlite_node):
    assert_rejected(
        post_form(sqlite_node, "/train?label=a", TABLE, {"label": "b"}), pointer="/label"
    )


def test_form_requires_one_complete_file(sqlite_node):
    assert_rejected(
        sqlite_node.http.post("/train", files={"data": TABLE.encode()}), pointer="/file"
    )
    truncated = '--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n' + TABLE
    assert_rejected(
        post_body(sqlite_node, "/train", truncated, {}, "multipart/form-data; boundary=b"), 400
    )


def test_content_type_mismatch_suggests_the_correct_type(sqlite_node):
    assert "Content-Type: text/csv" in assert_rejected(
        sqlite_node.http.post("/train", content=TABLE), 400
    )
    assert "JSON" in assert_rejected(
        sqlite_node.http.post("/train", json=AND, headers=CSV_CONTENT_TYPE), 400
    )


def test_idempotency_ignores_the_multipart_boundary(sqlite_node):
    request_arguments = {
        "files": {"file": TABLE.encode()},
        "headers": {"Idempotency-Key": generate_name()},
    }
    assert (
        len({sqlite_node.http.post("/train", **request_arguments).json()["id"] for _ in "12"}) == 1
    )
