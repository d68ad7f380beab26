"""The process tree: start-up, shutdown, and serving alongside slow clients."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from tests.forked_node import ForkedNode
from tests.jobs.workload import make_endless_job, make_short_job, submit_job, wait_for_checkpoint
from tests.problems import AND
from tests.servers import Node, is_alive, wait_until
from tests.store.inspection import run_query

HTTP_VERSION_AND_HOST = "HTTP/1.1\r\nHost: localhost\r\n"
PARTIAL_HEADERS = f"POST /predict {HTTP_VERSION_AND_HOST}"
PARTIAL_BODY = f"{PARTIAL_HEADERS}Content-Length: 100\r\n\r\n{{"


def get_startup_error(node):
    message = node.run_command("serve", expected_exit_code=1)
    assert "Traceback" not in message
    return message


def open_connections(stack, node, count, first_bytes):
    """Return `count` sockets, each of which has sent `first_bytes`."""
    address = ("127.0.0.1", node.port)
    clients = [stack.enter_context(socket.create_connection(address, 60)) for _ in range(count)]
    for client in clients:
        client.sendall(first_bytes.encode())
    return clients


def test_many_nodes_may_start_at_once_on_an_empty_database(database_url, tmp_path):
    nodes = [ForkedNode(database_url, tmp_path, command) for command in ["serve", "worker"] * 3]
    with ExitStack() as stack:
        for node in nodes:
            stack.push(node.start(wait=False))
        for node in nodes:
            node.wait_until_ready()
        wait_until(lambda: len(run_query(database_url, "SELECT id FROM workers")) == len(nodes))
        versions = [node.train(name="m", **make_short_job())["version"] for node in nodes[::2]]
        assert versions == [1, 2, 3]
        assert [e for node in nodes for e in node.read_log() if e["level"] != "info"] == []


def test_two_database_connections_per_process_are_enough(database_url, tmp_path):
    with ForkedNode(database_url, tmp_path, database_connections=2) as node:
        model = node.train(**make_short_job())
        assert model["state"] == "finished"
        assert node.http.delete(f"/models/{model['id']}").status_code == 204


def test_a_port_in_use_fails_the_start_and_names_the_setting(sqlite_url, tmp_path):
    node = Node(sqlite_url, tmp_path)
    with socket.create_server(("127.0.0.1", node.port)):
        message = get_startup_error(node)
    assert "in use" in message and "PERCEPTRON_BIND" in message


@pytest.mark.parametrize(
    "setting",
    [
        {"bind": "8000"},
        {"bind": "127.0.0.1:port"},
        {"database_connections": 1},
        {"max_rows": "many"},
        {"database_url": "mysql://user:secret@127.0.0.1/db"},
    ],
    ids=str,
)
def test_an_invalid_setting_is_named(setting, sqlite_url, tmp_path):
    node = ForkedNode(directory=tmp_path, **{"database_url": sqlite_url} | setting)
    message = get_startup_error(node)
    assert f"PERCEPTRON_{next(iter(setting)).upper()}" in message and "secret" not in message


def test_a_file_that_is_not_a_database_is_rejected_and_not_modified(sqlite_url, tmp_path):
    (file := tmp_path / "perceptron.sqlite").write_text("x,y\n" * 100)
    assert "not a database" in get_startup_error(ForkedNode(sqlite_url, tmp_path))
    assert file.read_text() == "x,y\n" * 100


@pytest.mark.parametrize("target", ["supervisor", "gunicorn"])
def test_no_process_outlives_a_killed_parent(target, sqlite_url, tmp_path):
    with ForkedNode(sqlite_url, tmp_path) as node:
        supervisor = psutil.Process(node.process.pid)
        tree = [supervisor, *supervisor.children(recursive=True)]
        gunicorn = psutil.Process(node.get_pids("web")[0]).parent()
        (supervisor if target == "supervisor" else gunicorn).kill()
        wait_until(lambda: not any(map(is_alive, tree)))
        assert node.process.wait() != 0
        assert node.start().train(**AND)["state"] == "finished"


def test_ctrl_c_stops_the_tree_and_keeps_the_run(sqlite_url, tmp_path):
    with Node(sqlite_url, tmp_path) as node:
        wait_for_checkpoint(node, submit_job(node, make_endless_job()))
        os.killpg(node.process.pid, signal.SIGINT)
        assert node.process.wait(40) == 0
    assert run_query(sqlite_url, "SELECT turn, active, deaths FROM runs") == [(2, False, 0)]


def test_a_killed_nodes_metrics_files_are_removed_at_the_next_start(sqlite_url, tmp_path):
    def find_metrics_directory(node):
        maps = psutil.Process(node.get_pids("web")[0]).memory_maps()
        return next(Path(mapping.path).parent for mapping in maps if ".metrics/" in mapping.path)

    with ForkedNode(sqlite_url, tmp_path) as live, ForkedNode(sqlite_url, tmp_path) as killed:
        live_directory, stale_directory = map(find_metrics_directory, (live, killed))
        killed.kill()
        killed.start()
        assert live_directory.exists() and not stale_directory.exists()
    assert not live_directory.exists()


def test_only_the_training_thread_has_a_lower_priority(sqlite_url, tmp_path):
    with ForkedNode(sqlite_url, tmp_path, train_niceness=3) as node:
        node.train(**make_short_job())
        threads = psutil.Process(node.get_pids("worker")[0]).threads()
        increments = sorted(os.getpriority(os.PRIO_PROCESS, t.id) - os.nice(0) for t in threads)
    assert increments == [0] * (len(threads) - 1) + [3]


def test_slow_clients_and_waiting_requests_block_no_other_request(sqlite_url, tmp_path):
    with ForkedNode(sqlite_url, tmp_path, train_workers=0) as node, ExitStack() as stack:
        model_id, job_id = node.train(**AND)["id"], submit_job(node, make_endless_job())
        long_poll = f"GET /models/{job_id}?wait=60 {HTTP_VERSION_AND_HOST}\r\n"
        waiters = open_connections(stack, node, 500, long_poll)
        for count, first_bytes in [(50, ""), (50, PARTIAL_HEADERS), (100, PARTIAL_BODY)]:
            open_connections(stack, node, count, first_bytes)
        for extra in ({}, {"explain": True}):  # On the event loop, and on a thread.
            body = {"model": model_id, "X": [1, 1], **extra}
            assert node.http.post("/predict", json=body, timeout=20).json()["predictions"] == [1]
        assert node.http.post("/train", json=AND, timeout=20).status_code == 201
        node.http.post(f"/models/{job_id}/cancel")
        assert {client.recv(12) for client in waiters} == {b"HTTP/1.1 200"}


def test_a_stalled_client_is_disconnected_after_the_read_timeout(sqlite_url, tmp_path):
    node = ForkedNode(sqlite_url, tmp_path, train_workers=0, read_timeout_seconds=2)
    with node, ExitStack() as stack:
        in_headers = [
            client
            for first_bytes in ("", PARTIAL_HEADERS)
            for client in open_connections(stack, node, 10, first_bytes)
        ]
        in_body = open_connections(stack, node, 10, PARTIAL_BODY)
        assert {client.recv(12) for client in in_body} == {b"HTTP/1.1 408"}
        assert {client.recv(12) for client in in_headers} == {b""}


def test_oversized_headers_are_rejected(sqlite_node):
    with ExitStack() as stack:
        first_bytes = f"GET /models {HTTP_VERSION_AND_HOST}X-Long: "
        [client] = open_connections(stack, sqlite_node, 1, first_bytes)
        client.sendall(b"a" * 2**16)
        response = client.makefile("rb").read()
    assert response.startswith(b"HTTP/1.1 413") and b"65,536 bytes" in response


def test_the_command_limits_blas_to_one_thread():
    script = (
        "import service.cli, numpy, threadpoolctl;"
        "print({pool['num_threads'] for pool in threadpoolctl.threadpool_info()})"
    )
    environment = {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name}
    output = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert output == "{1}\n"
