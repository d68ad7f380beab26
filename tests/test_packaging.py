"""Installation and deployment checks that need neither a network nor Docker."""

import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import Distribution
from pathlib import Path

import pytest
import yaml
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from service.jobs.worker import DRAIN_SECONDS
from tests.servers import Node

ROOT = Path(__file__).parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
COMPOSE_SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


@pytest.fixture(scope="module")
def unpacked_wheel(tmp_path_factory):
    directory = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(directory), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(directory / "site")
    return directory / "site"


def list_files(directory):
    files = (path for path in directory.rglob("*") if path.is_file())
    return {file.relative_to(directory) for file in files if "__pycache__" not in file.parts}


def test_the_wheel_contains_the_package_its_migrations_and_the_command(unpacked_wheel):
    migrations = {"migrations" / file for file in list_files(ROOT / "migrations")}
    assert list_files(unpacked_wheel / "service") == list_files(ROOT / "service") | migrations
    (wheel,) = Distribution.discover(path=[str(unpacked_wheel)])
    assert wheel.entry_points["perceptron"].value == "service.cli:main"


def test_the_wheel_serves_outside_the_checkout(unpacked_wheel, tmp_path, monkeypatch):
    for kernel in ROOT.glob("service/**/*.nb[ic]"):  # Avoids recompiling the kernels.
        copy = unpacked_wheel / kernel.relative_to(ROOT)
        copy.parent.mkdir(exist_ok=True)
        shutil.copy(kernel, copy)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(unpacked_wheel))
    script = "from service.store.migrate import MIGRATIONS; print(MIGRATIONS)"
    assert str(unpacked_wheel) in subprocess.check_output([sys.executable, "-c", script], text=True)

    with Node("", tmp_path) as node:
        rows = [[0, 0], [0, 1], [1, 0], [1, 1]]
        model = node.train(X=rows, y=[0, 0, 0, 1])
        response = node.http.post("/predict", json={"model": model["id"], "X": rows})
    assert response.json()["predictions"] == [0, 0, 0, 1]
    assert list(tmp_path.rglob("perceptron.sqlite"))


def read_pins(lock_file):
    pins = map(Requirement, (ROOT / lock_file).read_text().splitlines())
    return {pin.name: next(iter(pin.specifier)).version for pin in pins}


def find_unsatisfied(requirements, lock_file):
    versions = read_pins(lock_file)
    specifiers = {
        canonicalize_name(requirement.name): requirement.specifier
        for requirement in map(Requirement, requirements)
    }
    return [
        name
        for name, specifier in specifiers.items()
        if name not in versions or versions[name] not in specifier
    ]


def test_the_lock_files_satisfy_the_declared_dependencies():
    assert find_unsatisfied(PYPROJECT["project"]["dependencies"], "requirements.txt") == []
    assert find_unsatisfied(PYPROJECT["dependency-groups"]["dev"], "requirements-dev.txt") == []


def test_tests_run_on_the_versions_that_are_deployed():
    assert read_pins("requirements.txt").items() <= read_pins("requirements-dev.txt").items()


def test_the_package_and_the_image_use_the_pinned_python_version():
    version = (ROOT / ".python-version").read_text().strip()
    assert PYPROJECT["project"]["requires-python"] == f">={version}"
    base_images = re.findall(r"^FROM (\S+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)
    assert set(base_images) == {f"python:{version}-slim"}


def write_empty_wheel(directory, name, version):
    prefix = f"{name}-{version}"
    with zipfile.ZipFile(directory / f"{prefix}-py3-none-any.whl", "w") as wheel:
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        wheel.writestr(f"{prefix}.dist-info/METADATA", metadata)
        wheel.writestr(f"{prefix}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{prefix}.dist-info/RECORD", "")


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A minimal project with the real scripts/setup, which installs from `tmp_path/wheels`."""
    root, wheels = tmp_path / "checkout", tmp_path / "wheels"
    (root / "scripts").mkdir(parents=True)
    wheels.mkdir()
    for name, version in [("project", 1), ("library", 1), ("library", 2), ("linter", 1)]:
        write_empty_wheel(wheels, name, version)
    for path in ("scripts/setup", ".python-version"):
        shutil.copy(ROOT / path, root / path)
    files = {
        "scripts/uv": f'#!/bin/sh\nexec "{ROOT}/scripts/uv" "$@"\n',
        "requirements.txt": "library==1\n",
        "requirements-dev.txt": "library==1\nlinter==1\n",
        "pyproject.toml": (
            '[project]\nname = "project"\nversion = "1"\n'
            '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
        ),
        "backend.py": (
            "import os, shutil\n"
            "def build_editable(directory, *args, **kwargs):\n"
            f"    wheel = shutil.copy('{wheels}/project-1-py3-none-any.whl', directory)\n"
            "    return os.path.basename(wheel)\n"
        ),
    }
    for path, content in files.items():
        (root / path).write_text(content)
    (root / "scripts/uv").chmod(0o755)
    monkeypatch.setenv("UV_FIND_LINKS", str(wheels))
    monkeypatch.setenv("UV_OFFLINE", "1")
    monkeypatch.setenv("UV_NO_CACHE", "1")
    return root


def run_setup(checkout, *arguments):
    """Return the installed distributions, as `name-version`."""
    subprocess.run([checkout / "scripts/setup", *arguments], check=True)
    return {path.stem for path in checkout.glob(".venv/lib/*/site-packages/*.dist-info")}


def test_setup_installs_what_is_missing_or_has_changed(checkout):
    assert run_setup(checkout) == {"project-1", "library-1"}
    assert run_setup(checkout, "--dev") == {"project-1", "library-1", "linter-1"}
    (checkout / "requirements.txt").write_text("library==2\n")
    assert run_setup(checkout) == {"project-1", "library-2", "linter-1"}
    (checkout / "pyproject.toml").write_text(
        (checkout / "pyproject.toml").read_text().replace('"1"\n', '"1"\ndescription = "New"\n')
    )
    (checkout / "backend.py").unlink()
    with pytest.raises(subprocess.CalledProcessError):  # It attempts to rebuild the project.
        run_setup(checkout)


def test_setup_neither_downloads_nor_builds_when_nothing_has_changed(checkout, tmp_path):
    installed = run_setup(checkout, "--dev")
    for path in [checkout / "backend.py", *(tmp_path / "wheels").iterdir()]:
        path.unlink()
    assert run_setup(checkout, "--dev") == run_setup(checkout) == installed


def test_setup_replaces_a_venv_of_another_python_version(checkout):
    run_setup(checkout, "--dev")
    interpreter = checkout / ".venv/bin/python"
    interpreter.unlink()
    interpreter.write_text("#!/bin/sh\necho Python 3.11.7\n")
    interpreter.chmod(0o755)
    assert run_setup(checkout) == {"project-1", "library-1"}


def test_setup_points_a_copied_checkout_at_its_own_source(checkout, tmp_path):
    run_setup(checkout)
    copy = shutil.copytree(checkout, tmp_path / "copy", symlinks=True)
    run_setup(copy)
    (project,) = Distribution.discover(
        name="project", path=[*copy.glob(".venv/lib/*/site-packages")]
    )
    assert project.origin.url == copy.as_uri()


def test_compose_exposes_only_the_api_and_only_on_loopback():
    published = {
        name: service["ports"] for name, service in COMPOSE_SERVICES.items() if "ports" in service
    }
    assert published == {"api": ["127.0.0.1:8000:8000"]}
    assert COMPOSE_SERVICES["postgres"]["network_mode"] == "none"


@pytest.mark.parametrize("name", ["api", "worker"])
def test_compose_grace_period_exceeds_the_drain_timeout(name):
    assert int(COMPOSE_SERVICES[name]["stop_grace_period"].removesuffix("s")) > DRAIN_SECONDS + 5
