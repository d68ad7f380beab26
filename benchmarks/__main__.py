"""Benchmarks the service against its peers on loopback, and prints the results as Markdown."""

import argparse
import os
import secrets
import shutil
import signal
import sys
import tempfile
import time
import traceback
from importlib import import_module
from pathlib import Path

from benchmarks import environments, system_info
from benchmarks.context import BenchmarkContext

SECTION_TITLES = {
    "training": "Training",
    "predict": "Predicting",
    "train": "From request to stored model",
    "csv": "A large CSV",
    "grade": "Grading",
    "growth": "Growth with the size of a run",
    "models": "Growth with the number of models",
    "footprint": "Start and idle memory",
    "workers": "One web worker and two, on Postgres",
}


def _parse_section_names(text: str) -> list[str]:
    names = text.split(",")
    if unknown := set(names) - set(SECTION_TITLES):
        choices = ", ".join(SECTION_TITLES)
        raise argparse.ArgumentTypeError(f"section {min(unknown)!r} is not one of {choices}")
    return names


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    add = parser.add_argument
    add("--only", type=_parse_section_names, metavar="NAME,…", help=", ".join(SECTION_TITLES))
    add("--seed", type=int, default=secrets.randbelow(10**6), help="default: random")
    add("--quick", action="store_true", help="the same inputs in fewer, shorter rounds")
    add("--sonar", type=Path, metavar="FILE", help="UCI's sonar data: 208 rows, as CSV")
    arguments = parser.parse_args()
    if arguments.sonar and not arguments.sonar.is_file():
        parser.error(f"--sonar {arguments.sonar} is not a file")
    if not shutil.which("wrk"):
        parser.error("wrk is not on PATH. Install it with your package manager")
    return arguments


def _run_section(name: str, arguments: argparse.Namespace) -> bool:
    """Return whether the section succeeded. A failure does not stop the other sections."""
    start_time = time.monotonic()
    print(f"## {SECTION_TITLES[name]}\n", flush=True)
    try:
        with tempfile.TemporaryDirectory(prefix="perceptron-benchmark-") as directory:
            context = BenchmarkContext(
                arguments.seed, arguments.quick, arguments.sonar, Path(directory)
            )
            for block in import_module(f"benchmarks.sections.{name}").run_benchmark(context):
                print(f"{block}\n", flush=True)
    except Exception:
        traceback.print_exc()
        print("**This section failed.** The traceback is on standard error.\n", flush=True)
        return False
    print(f"{name} took {time.monotonic() - start_time:.0f} s", file=sys.stderr)
    return True


def main() -> int:
    arguments = _parse_arguments()
    environments.reset_environment_variables()
    os.sched_setaffinity(0, {environments.CLIENT_CORE})
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Unwinding stops the servers.
    flags = f"--seed {arguments.seed}" + " --quick" * arguments.quick
    print(
        f"Measured by `benchmarks/run {flags}`. Results are medians of interleaved rounds. "
        "Every measured request, to every server, carries a unique W3C `traceparent` header.\n"
    )
    succeeded = [_run_section(name, arguments) for name in arguments.only or SECTION_TITLES]
    print(f"## Hardware and versions\n\n{system_info.describe_system()}")
    return 0 if all(succeeded) else 1


sys.exit(main())
