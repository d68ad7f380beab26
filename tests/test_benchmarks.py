import re
import shutil
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from pathlib import Path
from threading import Thread

import psutil
import pytest

from benchmarks.client import HOST, Client, build_post
from benchmarks.context import BenchmarkContext
from benchmarks.load import CONNECTION_COUNT, run_load_tests
from benchmarks.sections.models import insert_model_copies
from benchmarks.servers import Server
from tests.forked_node import ForkedNode
from tests.problems import AND

SECTION_FILES = (Path(__file__).parents[1] / "benchmarks" / "sections").glob("[a-z]*.py")


@pytest.mark.parametrize("section", sorted(file.stem for file in SECTION_FILES))
def test_a_benchmark_needs_no_library_outside_the_lock_file(section):
    assert callable(import_module(f"benchmarks.sections.{section}").run_benchmark)


def test_inserted_model_copies_are_served(sqlite_url, tmp_path):
    with ForkedNode(sqlite_url, tmp_path, train_workers=0) as node:
        original = node.train(**AND, name="original")
        ids = insert_model_copies(sqlite_url, 3)
        copy = node.http.get("/models/model-2").json()
    assert copy == original | {"id": ids[2], "name": "model-2"}


class RecordingHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        self.server.bodies.add(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.traceparents.append(self.headers["traceparent"])
        self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n")


class RecordingServer(ThreadingHTTPServer):
    request_queue_size = 2 * CONNECTION_COUNT

    def __init__(self):
        super().__init__((HOST, 0), RecordingHandler)
        self.bodies, self.traceparents = set(), []


@pytest.fixture
def recorder():
    with RecordingServer() as server:
        Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def assert_unique_traceparents(values):
    assert all(re.fullmatch(r"00-[0-9a-f]{32}-[0-9a-f]{16}-00", value) for value in values)
    assert len({value.split("-")[1] for value in values}) == len(values) > 1


def test_the_client_sends_a_unique_traceparent_with_each_request(recorder):
    client, request = Client(recorder.server_port), build_post("/", b"body", "text/plain")
    for _ in range(3):
        client.send_request(request)
    assert_unique_traceparents(recorder.traceparents)


@pytest.mark.skipif(not shutil.which("wrk"), reason="wrk is not installed")
def test_a_load_test_sends_a_unique_traceparent_with_each_request(recorder, tmp_path):
    bodies = {b"text", b"binary\0\r\n\r\n%d\xff"}
    requests = [build_post("/", body, "application/octet-stream") for body in bodies]
    server = Server(psutil.Process(), Client(recorder.server_port), start_time=0)
    context = BenchmarkContext(seed=0, quick=True, sonar_path=None, directory=tmp_path)
    run_load_tests(context, {"recorder": (server, requests)})
    assert len(recorder.traceparents) > 2 * len(requests)
    assert_unique_traceparents(recorder.traceparents)
    assert recorder.bodies == bodies
