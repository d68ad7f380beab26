import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.forked_node import ForkedNode

AUTOGRADER_DIRECTORY = Path(__file__).parents[1] / "examples" / "autograder"
SOLUTION = (AUTOGRADER_DIRECTORY / "solution.py").read_text()
NUMPY_SOLUTION = """
import numpy as np
def train(X, y, max_epochs):
    w, b, steps = np.zeros(len(X[0])), np.float64(0), []
    for x, label in [*zip(np.array(X), y)] * max_epochs:
        print("Debugging output is harmless.")
        if (w @ x + b >= 0) != (label > 0):
            w, b = w + label * x, b + label
            steps.append({"weights": w, "bias": b})
    return {"weights": w, "bias": b, "status": "converged", "steps": steps}
"""
requires_root = pytest.mark.skipif(os.geteuid() != 0, reason="Only root can become another user.")


@pytest.fixture
def root_directory(sqlite_node):
    """Gradescope's layout, world-writable so that only the autograder protects it."""
    with tempfile.TemporaryDirectory(dir="/tmp") as directory_name:
        root_directory = Path(directory_name)
        shutil.copytree(AUTOGRADER_DIRECTORY, root_directory / "source")
        (root_directory / "source/settings").write_text(f"PERCEPTRON_URL={sqlite_node.url}\n")
        metadata = {"users": [{"email": "student@example.edu"}]}
        (root_directory / "submission_metadata.json").write_text(json.dumps(metadata))
        (root_directory / "submission").mkdir()
        (root_directory / "results").mkdir()
        for path in (root_directory, *root_directory.rglob("*")):
            path.chmod(0o777)
        yield root_directory


@pytest.fixture
def run_autograder(root_directory):
    """A function that runs Gradescope's entry point on a submission, and returns the results."""
    env = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    def submit_code(code=None):
        if code is not None:
            (root_directory / "submission/perceptron.py").write_text(code)
        subprocess.run(["source/run_autograder"], cwd=root_directory, env=env, check=True)
        return json.loads((root_directory / "results/results.json").read_text())

    return submit_code


@pytest.fixture
def api_key(root_directory, tmp_path):
    """Configures the autograder for a service that requires this API key."""
    with ForkedNode(f"sqlite:///{tmp_path / 'keys.sqlite'}", tmp_path) as node:
        key = node.create_key("grade")["Authorization"].removeprefix("Bearer ")
        settings = f"PERCEPTRON_URL={node.url}\nPERCEPTRON_KEY={key}\n"
        (root_directory / "source/settings").write_text(settings)
        yield key


@pytest.mark.parametrize(
    "code",
    [
        SOLUTION,
        NUMPY_SOLUTION,
        NUMPY_SOLUTION.replace("np.float64(0)", "np.zeros(1)"),
        SOLUTION.replace('"steps": steps', '"steps": steps, "history": "my own"'),
    ],
    ids=["plain", "numpy", "bias in an array", "extra key"],
)
def test_a_correct_submission_earns_every_point(run_autograder, code):
    results = run_autograder(code)
    assert (results["score"], results["output"]) == (10, "Correct.")
    assert [test["max_score"] for test in results["tests"]] == [3, 2, 1, 4]


def test_a_bug_loses_points_and_is_diagnosed(run_autograder):
    results = run_autograder(SOLUTION.replace("bias += label", "bias -= label"))
    assert results["score"] <= 4
    assert "updates the bias in the wrong direction" in results["output"]


@pytest.mark.parametrize(
    ("code", "expected_output"),
    [
        ("def train(X, y, max_epochs): return 1 / 0", "ZeroDivisionError"),
        ("def train(X, y", "SyntaxError"),
        ("def train(X, y, max_epochs): pass", "returned nothing"),
        ("def train(*_): return {'weights': [float('nan')] * 2}", "0 of 4 checks passed"),
        ("def train(*_): return {'status': chr(0xD800)}", "cannot be parsed"),
        ("def train(*_): return eval('[' * 150 + ']' * 150)", "cannot be parsed"),
        ("raise SystemExit", "exited before"),
        (None, "Submit a file named perceptron.py"),
    ],
)
def test_a_failing_submission_still_gets_a_results_file(run_autograder, code, expected_output):
    results = run_autograder(code)
    assert results["score"] == 0
    assert expected_output in results["output"]


@requires_root
def test_an_unreadable_standard_library_stops_the_autograder(tmp_path):
    (tmp_path / "perceptron.py").write_text("import absent")
    tmp_path.chmod(0o700)
    script = (
        "import os, pathlib, sandbox; os.__file__ = 'os.py';"
        "sandbox.run_submission(pathlib.Path('perceptron.py'), {}, 10)"
    )
    command, env = [sys.executable, "-Bc", script], {"PYTHONPATH": str(AUTOGRADER_DIRECTORY)}
    completed = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True)
    assert completed.stderr.startswith(b"A submission cannot import from")


def test_a_submission_that_hangs_times_out(run_autograder, root_directory):
    script = root_directory / "source/autograder.py"
    script.write_text(script.read_text().replace("TIMEOUT_SECONDS = 10", "TIMEOUT_SECONDS = 0.5"))
    assert "did not finish" in run_autograder("import time; time.sleep(60)")["output"]


def test_a_background_thread_and_extra_output_cost_no_points(run_autograder):
    preamble = (
        "import _thread, os, time; os.write(1, b'hi'); _thread.start_new(time.sleep, (60,))\n"
    )
    assert run_autograder(preamble + SOLUTION)["score"] == 10


@requires_root
def test_a_submission_can_access_neither_the_api_key_nor_the_results(
    run_autograder, root_directory, api_key
):
    assert run_autograder(SOLUTION)["score"] == 10
    for statement in (
        f"open('{root_directory}/source/settings')",
        f"open('{root_directory}/results/results.json', 'w')",
        f"open('{root_directory}/source/autograder.py', 'a')",
        "open(f'/proc/{os.getppid()}/environ')",
        "os.kill(os.getppid(), 0)",
        "os.setuid(0)",
    ):
        assert "PermissionError" in run_autograder(f"import os; {statement}")["output"], statement
    output = run_autograder("import os; raise SystemExit(f'{os.environ} groups {os.getgroups()}')")[
        "output"
    ]
    assert "groups []" in output
    assert "PERCEPTRON" not in output

    (root_directory / "submission/perceptron.py").unlink()
    (root_directory / "submission/perceptron.py").symlink_to(root_directory / "source/settings")
    assert run_autograder()["output"] == "Submit a file named perceptron.py."


FORKING_SUBMISSION = """
import os, time
if not os.fork():
    os.setsid()
    os.fork()
    os.write(2, b" %d " % os.getpid())
    time.sleep(30)
    os._exit(0)
while len(os.pread(2, 99, 0).split()) < 2:
    time.sleep(0.01)
os._exit(1)
"""


@requires_root
def test_every_process_that_a_submission_starts_is_killed(run_autograder):
    orphan_pids = [
        word for word in run_autograder(FORKING_SUBMISSION)["output"].split() if word.isdigit()
    ]
    assert len(orphan_pids) == 2
    assert not any(Path("/proc", pid).exists() for pid in orphan_pids)


def test_the_autograder_requires_root_when_an_api_key_is_set(sqlite_node, tmp_path):
    script = "import os, autograder; os.geteuid = lambda: 1000; autograder.main('a.py', 'b', 'c')"
    env = {
        "PERCEPTRON_URL": sqlite_node.url,
        "PERCEPTRON_KEY": "key",
        "PYTHONPATH": str(AUTOGRADER_DIRECTORY),
    }
    completed = subprocess.run(
        [sys.executable, "-Bc", script], env=env, cwd=tmp_path, capture_output=True
    )
    assert completed.returncode == 1
    assert b"Only root can hide PERCEPTRON_KEY" in completed.stderr
