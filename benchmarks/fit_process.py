"""A subprocess that trains with one library on request and times itself, over JSON Lines."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from benchmarks.environments import ROOT, SERVER_CORE, set_cpu_affinity
from benchmarks.errors import check_condition
from benchmarks.timing import time_call

FitFunction = Callable[..., dict[str, Any]]
# Maps a request's fields to the function to time, and a function that describes its result.
PrepareFunction = Callable[..., tuple[Callable[[], Any], Callable[[Any], dict[str, Any]]]]


@contextmanager
def start_fit_process(interpreter: str, module: str) -> Iterator[FitFunction]:
    """Run `module`, which must call `serve_requests`."""
    command, pipe = [interpreter, "-m", module], subprocess.PIPE
    with set_cpu_affinity([SERVER_CORE]):
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=ROOT)
    with process:

        def fit(**request: Any) -> dict[str, Any]:
            assert process.stdout
            print(json.dumps(request), file=process.stdin, flush=True)
            response = process.stdout.readline()
            check_condition(response, f"{module} exited without responding to {request}")
            return json.loads(response)

        yield fit


def serve_requests(prepare_training: PrepareFunction) -> None:
    for line in sys.stdin:
        print(json.dumps(_handle_request(prepare_training, json.loads(line))), flush=True)


def _handle_request(prepare_training: PrepareFunction, request: dict[str, Any]) -> dict[str, Any]:
    train, describe_result = prepare_training(**request)
    last_call: dict[str, Any] = {}
    seconds = time_call(lambda: last_call.update(result=train()), min_total_seconds=0.05)
    return {"seconds": seconds, **describe_result(last_call["result"])}
