"""The hardware and the software versions of a benchmark run."""

import platform
import subprocess
from importlib.metadata import version
from pathlib import Path

import psutil

from benchmarks import environments, report

_LIBRARIES = ["numpy", "numba", "flask", "gunicorn", "uvicorn", "sqlalchemy", "dbos"]


def _describe_processor() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return f"{next(names, 'unknown')} ({platform.machine()})"


def describe_system() -> str:
    command = ["git", "describe", "--always", "--dirty"]
    commit = subprocess.run(command, cwd=environments.ROOT, capture_output=True, text=True).stdout
    memory_gib = psutil.virtual_memory().total / 2**30
    core_count = len(environments.CORES)
    library_versions = [f"{name} {version(name)}" for name in _LIBRARIES]
    rows = [
        ["machine", f"{_describe_processor()}, {core_count} cores, {memory_gib:.0f} GiB"],
        ["system", f"Linux, Python {platform.python_version()}"],
        [report.SERVICE, ", ".join([f"commit {commit.strip() or 'unknown'}", *library_versions])],
    ]
    for name in sorted(environments.used_environments):
        rows.append([name, environments.describe_versions(name)])
    return report.format_table(["component", "version"], rows)
