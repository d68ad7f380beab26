"""Invalid input is rejected with its JSON pointer, in small and large bodies alike."""

import gzip
import json
import math
import re
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.api.schemas.responses import ModelResponse
from tests.api.helpers import assert_rejected, get_newest_id, train, validate_response
from tests.problems import AND

BODY_SIZES = pytest.mark.parametrize("padding", ["", " " * 3000], ids=["small", "large"])


def replace_last_row(row):
    return {"X": [[0, 0], [0, 1], [1, 0], row]}


NON_NUMBERS = ["tall", "1", None, True, [1], [], {}]
INVALID_FIELDS = [
    *((replace_last_row([1, value]), "/X/3/1") for value in NON_NUMBERS),
    *(
        (replace_last_row(row), "/X/3")
        for row in ([1], [1, 1, 1], [], 1, None, "ab", {"a": 1, "b": 1})
    ),
    ({"X": [[0, 0], [0], [1, 0, 1], [1, 1]]}, "/X/1"),
    ({"X": [[0, 0], [0, 1], [[1, 0], []], [1, 1]]}, "/X/2/0"),
    ({"X": [[[0], [0]]] * 4}, "/X/0/0"),
    *(({"X": X}, "/X") for X in ([], None, "rows", {"a": [1]}, 3)),
    *(({"X": X}, "/X/0") for X in ([0, 0, 1, 1], [[]] * 4, [{}] * 4)),
    ({"X": [{"a": 0}] * 3 + [{"b": 1}]}, "/X/3"),
    ({"X": [{"a": 0}] * 3 + [{"a": 1, "b/c": 1}]}, "/X/3/b~1c"),
    ({"X": [{"a": 0}] * 3 + [{"a": "tall"}]}, "/X/3/a"),
    (replace_last_row([1, 1e300]), "/X/3/1"),
    *(({"y": y}, "/y") for y in ([0, 1], [], None, "0001", [0.13, 0.58, 0.91, 0.2])),
    *(({"y": [0, 0, 0, y]}, "/y/3") for y in ("1", True, None, [1], 2**63, 1e30)),
    ({"y": ["a", "a", "a", "b" * 1001]}, "/y/3"),
    ({"y": ["a"] * 4}, "/classes"),
    ({"classes": [0, 2]}, "/y/3"),
    *(({"classes": classes}, "/classes") for classes in ([0], [0, 1, 1], "01")),
    *(
        ({"max_epochs": epochs}, "/max_epochs")
        for epochs in (0, 1_000_001, 1.5, "5", True, None, 1e99)
    ),
    *(({"learning_rate": rate}, "/learning_rate") for rate in (0, -1, 1.1, "0.1")),
    ({"tie": "zero"}, "/tie"),
    ({"fit_bias": 0}, "/fit_bias"),
    ({"initial_weights": [1]}, "/initial_weights"),
    ({"initial_weights": [1, "a"]}, "/initial_weights/1"),
    ({"initial_bias": [1, 2]}, "/initial_bias"),
    *(({"feature_names": names}, "/feature_names") for names in (["a"], ["a", "a"])),
    ({"feature_names": ["a", 1]}, "/feature_names/1"),
    *(({"order": order}, "/order") for order in ([0, 1, 2], [], "random")),
    ({"order": [0, 1, 2, 10**18]}, "/order/3"),
    ({"seed": -1}, "/seed"),
    ({"degree": 4}, "/degree"),
    ({"include": ["everything"]}, "/include/0"),
    *(({"name": name}, "/name") for name in ("", "a:1", "a/b", "a" * 32, "x" * 65, "a\n", 1)),
    (replace_last_row([1, math.pi]) | {"arithmetic": "exact"}, "/arithmetic"),
    ({"wait": 5}, "/wait"),
]


@BODY_SIZES
@pytest.mark.parametrize(
    ("overrides", "pointer"), INVALID_FIELDS, ids=[pointer for _, pointer in INVALID_FIELDS]
)
def test_an_invalid_field_is_reported_by_pointer_and_nothing_is_stored(
    app, overrides, pointer, padding
):
    previous_id = get_newest_id(app)
    response = app.http.post("/train", content=json.dumps(AND | overrides) + padding)
    assert_rejected(response, pointer=pointer)
    assert get_newest_id(app) == previous_id


@pytest.mark.parametrize(
    ("field", "suggestion"),
    [("max_epoch", "max_epochs"), ("eta0", "learning_rate"), ("Tie", "tie"), ("clases", "classes")],
)
def test_an_unknown_field_gets_the_closest_name_as_a_suggestion(app, field, suggestion):
    detail = assert_rejected(app.http.post("/train", json=AND | {field: 1}), pointer=f"/{field}")
    assert f"Did you mean `{suggestion}`?" in detail


@BODY_SIZES
@pytest.mark.parametrize(
    "body",
    [
        b"",
        b'{"X": [[1]], "y": [1]',
        b'{"X": [[1]], "y": [1],}',
        b'{"X": [[1]], "y": [1]} {}',
        b"{'X': [[1]], 'y': [1]}",
        b'{"X": [[01]], "y": [1]}',
        b'{"X": [[1]], "y": ["\xff"]}',
        b'{"X": [[1]], "y": ["\\ud800"]}',
        b"X=1&y=1",
        b'// 4 rows\n{"X": [[1]], "y": [1]}',
    ],
)
def test_a_body_that_is_not_json_returns_400(app, body, padding):
    response = app.http.post("/train", content=body + padding.encode())
    assert assert_rejected(response, 400).startswith("The body is not JSON")


@BODY_SIZES
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"y": [1],\n"X": [[NaN]]}', r"at line 2 column 8, near .*NaN"),
        (b'{"y": [1],\n"X": [[-Infinity]]}', r"at line 2 column 9, near .*-Infinity"),
        (b'{"y": [1],\n"X": [[1e999]]}', r"at line 2 column 8, near .*1e999"),
        (b'{"y": [1], "X": [[100000000000000000000]]}', "integer 10{20} exceeds 64 bits"),
        (json.dumps(AND).encode("utf-16"), "byte 0 is not valid UTF-8"),
    ],
)
def test_a_parse_error_gives_its_location(app, body, cause, padding):
    response = app.http.post("/train", content=body + padding.encode())
    assert re.search(cause, assert_rejected(response, 400))


@BODY_SIZES
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_json_is_read_with_or_without_a_byte_order_mark(app, encoding, padding):
    text = json.dumps(AND | {"y": ["é", "é", "é", "ü"]}, ensure_ascii=False) + padding
    model = validate_response(
        app.http.post("/train", content=text.encode(encoding)), ModelResponse, 201
    )
    assert (model["weights"], model["classes"]) == ([2, 1], ["é", "ü"])


@BODY_SIZES
@pytest.mark.parametrize(
    ("body", "weights"),
    [
        ('{"X": [[7]], "y": [0], "X": [[2]]}', [-2]),
        ('{"X": [{"a": 7, "a": 2}], "y": [0]}', [-2]),
        ('{"X": [[2]], "y": [0], "learning_rate": 1, "learning_rate": 0.5}', [-1]),
        ('{"X": [[18446744073709551615]], "y": [0]}', [-(2.0**64)]),
        ('{"X": [[2E0, -0]], "y": [0], "max_epochs": 1e3, "feature_names": ["[", "]"]}', [-2, 0]),
    ],
)
def test_unusual_but_valid_json_parses_the_same_at_any_size(app, body, weights, padding):
    response = app.http.post("/train", content=body + padding)
    assert validate_response(response, ModelResponse, 201)["weights"] == weights


JSON_VALUES = st.sampled_from([0, 1, -2.5, 1e-7, 2**63, 1e25, None, True, "[", {"a": 1}])


@settings(max_examples=150)
@given(st.lists(st.recursive(JSON_VALUES, lambda inner: st.lists(inner, max_size=3)), max_size=3))
def test_the_size_of_a_body_never_changes_its_response(app, X):
    body = json.dumps({"X": X, "y": [0] * len(X), "save": False})
    small, large = (app.http.post("/train", content=body + padding) for padding in ("", " " * 3000))
    volatile_fields = {"created_at": None, "train_seconds": None}
    assert small.status_code in (200, 422)
    assert small.json() | volatile_fields == large.json() | volatile_fields


@pytest.mark.parametrize("document", [[], "AND", 1, None])
def test_a_body_must_be_an_object(app, document):
    assert_rejected(app.http.post("/train", content=json.dumps(document)), pointer="")


def test_many_unknown_fields_are_reported_as_a_count(app):
    body = AND | {f"k{index}": 1 for index in range(200_000)}
    assert "200,000 fields are unknown" in assert_rejected(app.http.post("/train", json=body))


@pytest.mark.parametrize(
    ("query", "pointer"),
    [
        ("wait=61", "/wait"),
        ("wait=nan", "/wait"),
        ("wait=1&wait=2", "/wait"),
        ("limit=1001", "/limit"),
        ("max_epochs=5", "/max_epochs"),
    ],
)
def test_an_invalid_query_parameter_is_reported_by_pointer(app, query, pointer):
    assert_rejected(app.http.post(f"/train?{query}", json=AND), pointer=pointer)


@pytest.mark.parametrize(
    ("name", "compress_body"), [("gzip", gzip.compress), ("deflate", zlib.compress)]
)
def test_a_compressed_body_is_decompressed_and_a_truncated_one_rejected(app, name, compress_body):
    compressed, headers = compress_body(json.dumps(AND).encode()), {"Content-Encoding": name}
    assert app.http.post("/train", content=compressed, headers=headers).json()["bias"] == -3
    assert_rejected(app.http.post("/train", content=compressed[:-1], headers=headers), 400)


def test_unknown_routes_methods_and_references_return_problem_details(node):
    assert_rejected(node.http.get("/trian"), 404)
    assert_rejected(response := node.http.get("/train"), 405)
    assert "POST" in response.headers["Allow"]
    assert_rejected(node.http.get("/models?nmae=a"), pointer="/nmae")
    name = train(node, **AND, name="known")["name"]
    for ref in ("absent", "0" * 32, f"{name}:0", f"{name}:{10**20}", f"{name}@no", "%00", "%ff"):
        assert_rejected(node.http.get(f"/models/{ref}"), 404)


def test_an_escaped_bracket_does_not_hide_a_nested_row(app):
    body = '{"X": [[[1, 2]], [3]], "y": ["\\u005b", "a"]}' + " " * 3000
    assert_rejected(app.http.post("/train", content=body), pointer="/X/0/0")
