"""The Open Inference Protocol, through Triton's official client and through raw HTTP."""

import json

import numpy as np
import pytest
import tritonclient.http as triton
from tritonclient.utils import InferenceServerException, np_to_triton_dtype

from service.api.schemas.inference import InferenceResponse, ModelMetadata, ServerReadiness
from tests.api.helpers import generate_name, predict, train, validate_response
from tests.problems import AND, XOR

JSON_AND_BINARY = pytest.mark.parametrize("binary", [False, True], ids=["json", "binary"])
INTEGER_DTYPES = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]


@pytest.fixture
def client(sqlite_node):
    with triton.InferenceServerClient(f"127.0.0.1:{sqlite_node.port}") as client:
        yield client


def make_input(array, binary, name="X"):
    tensor = triton.InferInput(name, list(array.shape), np_to_triton_dtype(array.dtype))
    return tensor.set_data_from_numpy(array, binary_data=binary)


def run_inference(client, model, inputs, binary, **options):
    outputs = [triton.InferRequestedOutput(name, binary) for name in ("predictions", "scores")]
    result = client.infer(model, inputs, outputs=outputs, **options)
    labels = result.as_numpy("predictions").tolist()
    labels = [label.decode() if isinstance(label, bytes) else label for label in labels]
    return labels, result.as_numpy("scores").tolist()


def test_the_official_client_reads_health_and_metadata(sqlite_node, client):
    name = generate_name()
    for body in (AND, XOR):
        train(sqlite_node, **body, name=name)
    assert client.is_server_live()
    assert client.is_server_ready()
    assert client.get_server_metadata()["extensions"] == ["binary_tensor_data"]
    assert [client.is_model_ready(name, version) for version in ("", "1", "3")] == [1, 1, 0]
    assert client.get_model_metadata(name) == {
        "name": name,
        "versions": ["1", "2"],
        "platform": "perceptron",
        "inputs": [{"name": "X", "datatype": "FP64", "shape": [-1, 2]}],
        "outputs": [
            {"name": "predictions", "datatype": "INT64", "shape": [-1]},
            {"name": "scores", "datatype": "FP64", "shape": [-1]},
        ],
    }
    validate_response(sqlite_node.http.get(f"/v2/models/{name}/versions/1"), ModelMetadata)
    validate_response(sqlite_node.http.get("/v2/health/ready"), ServerReadiness)


@JSON_AND_BINARY
@pytest.mark.parametrize("dtype", ["bool", *INTEGER_DTYPES, "float16", "float32", "float64"])
def test_every_numeric_type_is_read(sqlite_node, client, dtype, binary):
    X = np.array([[0, 1], [-100, 2.5 if "float" in dtype else 2], [1, 1]])
    X = (abs(X) if dtype.startswith("u") else X).astype(dtype)
    _, scores = run_inference(
        client, train(sqlite_node, **AND)["id"], [make_input(X, binary)], binary
    )
    assert scores == (X.astype(float) @ [2, 1] - 3).tolist()


def test_bfloat16_is_read(sqlite_node):
    tensor = {"name": "X", "shape": [1, 2], "datatype": "BF16"}
    header = json.dumps({"inputs": [tensor | {"parameters": {"binary_data_size": 4}}]}).encode()
    response = sqlite_node.http.post(
        f"/v2/models/{train(sqlite_node, **AND)['id']}/infer",
        content=header + b"\x80\x3f\x20\xc0",  # 1 and -2.5
        headers={"Inference-Header-Content-Length": str(len(header))},
    )
    assert validate_response(response, InferenceResponse)["outputs"][1]["data"] == [-3.5]


@JSON_AND_BINARY
@pytest.mark.parametrize(
    "y", [[7, 7, 7, -9], [0, 0, 0, 0.5], [False] * 3 + [True], ["no", "no", "", "oui, sûr"]]
)
def test_outputs_equal_those_of_predict(sqlite_node, client, y, binary):
    model = train(sqlite_node, X=AND["X"], y=y)["id"]
    X = np.random.default_rng(0).normal(size=(300, 2))
    expected = predict(sqlite_node, model, X.tolist())
    outputs = run_inference(client, model, [make_input(X, binary)], binary)
    assert outputs == (expected["predictions"], expected["scores"])


def test_the_clients_defaults_work_with_versions_aliases_and_compression(sqlite_node, client):
    name, X = generate_name(), [make_input(np.array([[1.0, 1.0]]), binary=True)]
    for body in (AND, XOR):
        train(sqlite_node, **body, name=name)
    sqlite_node.http.put(f"/models/{name}:1/aliases/live")
    for ref, options, version, score in [
        (name, {}, "2", -1),
        (name, {"model_version": "1"}, "1", 0),
        (f"{name}@live", {"request_compression_algorithm": "gzip"}, "1", 0),
    ]:
        result = client.infer(ref, X, request_id="r7", **options)
        assert (result.get_response()["model_version"], result.get_response()["id"]) == (
            version,
            "r7",
        )
        assert result.as_numpy("scores").tolist() == [score]


@JSON_AND_BINARY
def test_columns_are_matched_by_feature_name(sqlite_node, client, binary):
    model = train(sqlite_node, **AND, feature_names=["a", "b"])["id"]
    a, b = (
        make_input(np.array([0, 5]), binary, "a"),
        make_input(np.array([[1.0], [2.0]]), binary, "b"),
    )
    assert run_inference(client, model, [b, a], binary)[1] == [-2, 9]
    with pytest.raises(InferenceServerException, match='feature "b"'):
        run_inference(client, model, [a], binary)


@pytest.mark.parametrize(
    ("shape", "data"), [([2, 2], [1, 1, 0, 1]), ([2, 2], [[1, 1], [0, 1]]), ([2], [1, 1])]
)
@pytest.mark.parametrize("padding", ["", " " * 3000], ids=["small", "large"])
def test_json_data_is_flat_or_nested(sqlite_node, shape, data, padding):
    body = {"inputs": [{"name": "any", "shape": shape, "datatype": "INT32", "data": data}]}
    url = f"/v2/models/{train(sqlite_node, **AND)['id']}/infer"
    response = validate_response(
        sqlite_node.http.post(url, content=json.dumps(body) + padding), InferenceResponse
    )
    assert response["outputs"][0]["data"] == [1, 0][: len(shape)]


@pytest.mark.parametrize("padding", ["", " " * 3000], ids=["small", "large"])
@pytest.mark.parametrize(
    "overrides",
    [
        {"shape": [2, 2]},
        {"shape": [2, 1]},
        {"shape": [1, 1, 2]},
        {"shape": [0, 2], "data": []},
        {"shape": [10**18, 2]},
        {"datatype": "BYTES"},
        {"data": None},
        {"data": [1, None]},
        {"data": [[1], [1]]},
        {"data": [1, "1"]},
        {"datatype": "BOOL", "data": [[[True]], 1]},
        {"parameters": {"binary_data_size": 16}},
    ],
    ids=str,
)
def test_an_invalid_tensor_returns_the_protocols_error_format(sqlite_node, overrides, padding):
    tensor = {"name": "X", "shape": [1, 2], "datatype": "FP64", "data": [1, 1]} | overrides
    url = f"/v2/models/{train(sqlite_node, **AND)['id']}/infer"
    response = sqlite_node.http.post(url, content=json.dumps({"inputs": [tensor]}) + padding)
    assert (response.status_code, list(response.json())) == (400, ["error"])
    assert response.json()["error"].startswith("/inputs/0")


def test_deeply_nested_booleans_are_rejected(sqlite_node):
    tensor = '{"name":"X","shape":[1,2],"datatype":"BOOL","data":' + "[" * 1010 + "]" * 1010 + "}"
    url = f"/v2/models/{train(sqlite_node, **AND)['id']}/infer"
    assert sqlite_node.http.post(url, content='{"inputs":[' + tensor + "]}").status_code == 400


def test_the_client_shows_why_a_request_failed(sqlite_node, client):
    model, X = train(sqlite_node, **AND)["id"], make_input(np.array([[1, np.inf]]), binary=True)
    with pytest.raises(InferenceServerException, match="not a finite number"):
        client.infer(model, [X])
    with pytest.raises(InferenceServerException, match=r"404.*no finished model"):
        client.infer("absent", [X])
