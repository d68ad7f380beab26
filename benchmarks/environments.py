"""Each contender's virtual environment, environment variables and CPU affinity."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[1]
_ENVIRONMENTS_DIRECTORY = ROOT / "benchmarks" / ".envs"
_REQUIREMENTS_DIRECTORY = ROOT / "benchmarks" / "peers" / "requirements"

CORES = sorted(os.sched_getaffinity(0))
CLIENT_CORE, SERVER_CORE = CORES[0], CORES[-1]

# The Python of each peer: the service's own, unless the peer cannot run on it.
PYTHON_VERSIONS = {
    "bentoml": "3.14",
    "fastapi": "3.14",
    "kserve": "3.14",
    "mlpack": "3.14",
    "mlserver": "3.14",
    "scikit-learn": "3.14",
}

_TELEMETRY_OPT_OUTS = {
    "DO_NOT_TRACK": "1",
    "BENTOML_DO_NOT_TRACK": "True",
    "RAY_USAGE_STATS_ENABLED": "0",
    "OTEL_SDK_DISABLED": "true",
}

# The peer environments used in this run, for the table of versions.
used_environments: set[str] = set()


def reset_environment_variables() -> None:
    """Remove the calling shell's tuning variables and disable telemetry, for all subprocesses."""
    for name in list(os.environ):
        if name.startswith(("OPENBLAS_", "PERCEPTRON_", "OTEL_")):
            del os.environ[name]
    os.environ.update(_TELEMETRY_OPT_OUTS)


@contextmanager
def set_cpu_affinity(cores: Sequence[int]) -> Iterator[None]:
    """Pin processes started in this block, and their children, to `cores`."""
    previous_cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    try:
        yield
    finally:
        os.sched_setaffinity(0, previous_cores)


def _read_requirements(environment: str) -> list[str]:
    return (_REQUIREMENTS_DIRECTORY / f"{environment}.txt").read_text().split()


def describe_versions(environment: str) -> str:
    versions = [f"Python {PYTHON_VERSIONS[environment]}", *_read_requirements(environment)]
    return ", ".join(versions).replace("==", " ")


def _run_uv(*arguments: str | Path) -> None:
    command = [ROOT / "scripts" / "uv", "--quiet", *arguments]
    subprocess.run(command, check=True, stdout=sys.stderr)


def ensure_interpreter(environment: str) -> str:
    """Return the path of a peer's Python, rebuilding `environment` if its versions changed."""
    used_environments.add(environment)
    directory, versions = _ENVIRONMENTS_DIRECTORY / environment, describe_versions(environment)
    interpreter, stamp_file = directory / "bin" / "python", directory / "installed.txt"
    if not stamp_file.exists() or stamp_file.read_text() != versions:
        print(f"Installing {environment} into {directory}", file=sys.stderr)
        _run_uv(
            "venv", "--clear", "--no-project", "--python", PYTHON_VERSIONS[environment], directory
        )
        options = "--python", interpreter, "--only-binary", ":all:", "--compile-bytecode"
        _run_uv("pip", "install", *options, *_read_requirements(environment))
        stamp_file.write_text(versions)
    return str(interpreter)
