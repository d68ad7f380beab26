"""openapi.yaml is current, valid, consistent with the service, and usable to generate clients."""

import importlib
import io
import os
import subprocess
from pathlib import Path

import schemathesis
import yaml

import service.api.app  # noqa: F401  (The import populates ROUTES.)
from service.api.openapi import render_yaml
from tests.forked_node import ForkedNode
from tests.problems import AND
from tests.servers import EXECUTABLE

ROOT = Path(__file__).parents[2]
SPEC_PATH, BIN_DIRECTORY = ROOT / "openapi.yaml", Path(EXECUTABLE).parent


def run_tool(tool, *arguments, directory):
    env = os.environ | {
        "PATH": f"{BIN_DIRECTORY}{os.pathsep}{os.environ['PATH']}",
        "no_proxy": "127.0.0.1",
    }
    command = [BIN_DIRECTORY / tool, *arguments]
    result = subprocess.run(command, cwd=directory, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_file_is_what_the_code_generates_and_serves(sqlite_node):
    text = SPEC_PATH.read_text(encoding="utf-8")
    assert text == render_yaml(), "Run scripts/openapi."
    assert text == sqlite_node.http.get("/openapi.yaml").text


def test_the_file_is_valid_openapi_3_1():
    schema = schemathesis.openapi.from_path(SPEC_PATH)
    schema.validate()
    assert schema.specification.version == "3.1.0"


def test_schemathesis_finds_no_failure(sqlite_url, tmp_path):
    """Uses a private node, because Schemathesis deletes models and leaves jobs running."""
    with ForkedNode(sqlite_url, tmp_path) as node:
        node.train(**AND, name="and")
        config = ["--config-file", ROOT / "schemathesis.toml"]
        size_options = ["--seed=1", "--max-examples=5", "--phases=examples,coverage,fuzzing"]
        timeout_options = ["--suppress-health-check=all", "--request-timeout=90"]
        run_tool(
            "st",
            *config,
            "run",
            SPEC_PATH,
            "--url",
            node.url,
            *size_options,
            *timeout_options,
            directory=tmp_path,
        )


def test_a_generated_client_trains_and_predicts(sqlite_node, tmp_path, monkeypatch):
    options = ["--path", SPEC_PATH, "--meta", "none", "--output-path", "generated"]
    run_tool("openapi-python-client", "generate", *options, directory=tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    package, models, types, train, predict = (
        importlib.import_module(f"generated{name}")
        for name in ("", ".models", ".types", ".api.training.train", ".api.predicting.predict")
    )
    with package.Client(sqlite_node.url, httpx_args={"trust_env": False}) as client:
        body = models.Train(x=AND["X"], y=AND["y"], learning_rate=0.1, max_epochs=1)
        first = train.sync(client=client, body=body)
        body = models.Train(x=AND["X"], y=AND["y"], initial_model=first.id)
        model = train.sync(client=client, body=body)
        assert (model.status, model.weights, model.bias) == ("converged", [0.2, 0.1], -0.3)
        response = predict.sync(client=client, body=models.Predict(model=model.id, x=AND["X"]))
        assert response.predictions == AND["y"]

        def make_file(content):
            return types.File(io.BytesIO(content), "rows.csv")

        body = models.TrainFilesBody(make_file(b"no,0\nyes,1\n"), max_epochs=9, standardize=True)
        model = train.sync(client=client, body=body, label="0")
        response = predict.sync(
            client=client, body=models.PredictFilesBody(make_file(b"1\n"), model.id)
        )
        assert response.predictions == ["yes"]


def test_the_names_that_generated_clients_use_are_the_released_ones():
    operations_by_tag = {
        "training": "train",
        "predicting": "predict",
        "models": "list_models store_model get_model delete_model list_aliases set_alias "
        "remove_alias cancel_run",
        "pictures": "draw_boundary draw_history",
        "runs": "get_history get_separability get_steps",
        "grading": "grade get_exercise",
        "inference": "server_metadata server_live server_ready model_metadata infer "
        "model_ready version_metadata infer_with_version version_ready",
        "operations": "live ready get_metrics get_openapi",
    }
    schema_names = """
        Alias Aliases Assignment Check ClassEvidence Cycle Data Diagnosis Epoch Exercise Fault
        Grade Grades GradescopeResults GradescopeTest Health History InferenceError
        InferenceRequest InferenceResponse InputTensor Liveness Model ModelMetadata Models
        NewModel OutputTensor PrairieLearnResults PrairieLearnTest Predict Predictions Problem
        Progress Readiness Result Separability ServerMetadata ServerReadiness Step Steps
        Submission TensorMetadata TensorParameters Train WantedOutput _Rule
    """
    spec = yaml.safe_load(render_yaml())
    operations = [operation for path in spec["paths"].values() for operation in path.values()]
    expected = {(tag, name) for tag, names in operations_by_tag.items() for name in names.split()}
    assert {(item["tags"][0], item["operationId"]) for item in operations} >= expected
    assert spec["components"]["schemas"].keys() >= set(schema_names.split())
