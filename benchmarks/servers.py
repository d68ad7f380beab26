"""Starts and stops the service and its peers as subprocesses."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import psutil

from benchmarks import datasets
from benchmarks.client import Client, build_get, build_json_post
from benchmarks.context import BenchmarkContext
from benchmarks.environments import ROOT, SERVER_CORE, ensure_interpreter, set_cpu_affinity
from benchmarks.errors import BenchmarkError, check_condition
from service.settings import Settings
from tests.servers import Node, reserve_port, wait_until

FASTAPI, MLSERVER, KSERVE, BENTOML = "FastAPI + scikit-learn", "MLServer", "KServe", "BentoML"
_PEERS = {  # Each peer's environment name and readiness path.
    FASTAPI: ("fastapi", "/ready"),
    MLSERVER: ("mlserver", "/v2/models/model/ready"),
    KSERVE: ("kserve", "/v2/models/model/ready"),
    BENTOML: ("bentoml", "/readyz"),
}
_DEFAULT_NICENESS = Settings.model_fields["train_niceness"].default  # `Node` overrides it.
_MODEL_EPOCHS = 5
FEATURE_COUNT = 20


@dataclass(frozen=True)
class Server:
    process: psutil.Process
    client: Client
    start_time: float  # From `time.perf_counter`.

    def list_processes(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def get_cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self.list_processes())


def _generate_training_data(context: BenchmarkContext) -> dict[str, Any]:
    dataset = datasets.generate_noisy(context.create_rng("model"), 200, FEATURE_COUNT)
    return dataset.round_features()._asdict()


def train_model(context: BenchmarkContext, server: Server) -> None:
    """Train on the service the model that every peer serves, with the name `model`."""
    options = {"name": "model", "tie": "mistake", "max_epochs": _MODEL_EPOCHS}
    request = build_json_post("/train", **_generate_training_data(context), **options)
    server.client.send_request(request)


@contextmanager
def start_peer(
    context: BenchmarkContext, name: str, cores: Sequence[int] = (SERVER_CORE,)
) -> Iterator[Server]:
    environment, readiness_path = _PEERS[name]
    directory = context.directory
    np.savez(directory / "rows.npz", **_generate_training_data(context), epochs=_MODEL_EPOCHS)
    command = [ensure_interpreter(environment), "-m", f"benchmarks.peers.serve_{environment}"]
    client, log_path = Client(reserve_port()), directory / f"{environment}.log"
    variables = os.environ | {
        "PORT": str(client.port),
        "PYTHONPATH": str(ROOT),
        "PYTHONWARNINGS": "ignore",  # KServe would log a deprecation warning on every request.
        "BENTOML_HOME": str(directory / "bentoml"),
    }

    def is_ready() -> bool:
        check_condition(process.poll() is None, f"{name} failed to start:\n{log_path.read_text()}")
        with suppress(OSError, BenchmarkError):
            return bool(client.send_request(build_get(readiness_path)))
        return False

    start_time = time.perf_counter()
    with log_path.open("w") as log, set_cpu_affinity(cores):
        process = psutil.Popen(command, env=variables, cwd=directory, stdout=log, stderr=log)
    try:
        wait_until(is_ready, 180)
        yield Server(process, client, start_time)
    finally:
        with suppress(psutil.NoSuchProcess):
            process.kill()
        process.wait()


def build_sqlite_url(context: BenchmarkContext, name: str = "service") -> str:
    return f"sqlite:///{context.directory / name}.sqlite"


@contextmanager
def start_service(
    context: BenchmarkContext,
    database_url: str | None = None,
    cores: Sequence[int] = (SERVER_CORE,),
    **settings: int,
) -> Iterator[Server]:
    """Start the service with metrics on, an API key required, and by default one web worker."""
    settings |= {"train_niceness": _DEFAULT_NICENESS}
    node = Node(database_url or build_sqlite_url(context), context.directory, **settings)
    client = Client(node.port, node.create_key())
    start_time = time.perf_counter()
    with set_cpu_affinity(cores):
        node.start(wait=False)
    try:
        node.wait_until_ready()
        assert node.process
        yield Server(psutil.Process(node.process.pid), client, start_time)
    finally:
        node.stop()
