"""However a connection's bytes are segmented, each request gets its own response, in order."""

import json
import socket
import subprocess
import time
from http.client import HTTPResponse

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.forked_node import ForkedNode
from tests.problems import AND


def encode_request(row, chunked=False, headers=""):
    body = json.dumps({"model": "raw", "X": row})
    framing = "Transfer-Encoding: chunked" if chunked else f"Content-Length: {len(body)}"
    body = f"{len(body):x}\r\n{body}\r\n0\r\n\r\n" if chunked else body
    head = f"POST /predict HTTP/1.1\r\nHost: localhost\r\n{headers}{framing}"
    return f"{head}\r\n\r\n{body}".encode()


class RawConnection:
    def __init__(self, node):
        self.socket = socket.create_connection(("127.0.0.1", node.port), timeout=30)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._reader = self.socket.makefile("rb")
        self._reader.close = lambda: None  # Each HTTPResponse would close it.

    def makefile(self, _):
        return self._reader

    def read_result(self):
        """Return the scores, or the status of an error response."""
        response = HTTPResponse(self)
        response.begin()
        return json.loads(response.read()).get("scores", response.status)


@pytest.fixture
def node_with_model(sqlite_node):
    sqlite_node.train(**AND, name="raw")
    return sqlite_node


ROWS = st.lists(st.integers(0, 9), min_size=2, max_size=2) | st.just([1, "a"])
BATCHES = st.tuples(
    st.lists(st.tuples(ROWS, st.booleans()), min_size=1, max_size=3), st.integers(0, 150)
)


@given(st.lists(BATCHES, min_size=2, max_size=8))
@settings(max_examples=60)
def test_repeated_split_or_pipelined_requests_get_responses_in_order(node_with_model, batches):
    connection = RawConnection(node_with_model)
    with connection.socket:
        for batch, split_index in [([([1, 1], False)], 0)] * 2 + batches:
            data = b"".join(encode_request(row, chunked) for row, chunked in batch)
            connection.socket.sendall(data[:split_index])
            time.sleep(0.002 * bool(split_index))
            connection.socket.sendall(data[split_index:])
            for (a, b), _ in batch:
                assert connection.read_result() == (422 if b == "a" else [2 * a + b - 3])


def test_a_body_that_equals_an_earlier_request_is_parsed_as_a_body(node_with_model):
    connection, inner = RawConnection(node_with_model), encode_request([1, 1])
    with connection.socket:
        for _ in range(3):
            connection.socket.sendall(inner)
            assert connection.read_result() == [0]
        outer = f"POST /predict HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(inner)}\r\n\r\n"
        connection.socket.sendall(outer.encode())
        time.sleep(0.05)
        connection.socket.sendall(inner)
        assert connection.read_result() == 400


def test_keys_are_checked_on_an_open_connection_and_before_a_large_body_is_read(
    sqlite_url, tmp_path
):
    with ForkedNode(sqlite_url, tmp_path) as node:
        key = node.create_key()
        node.train(key, **AND, name="raw")
        connection = RawConnection(node)
        data = encode_request([1, 1], headers=f"Authorization: {key['Authorization']}\r\n")
        for _ in range(3):
            connection.socket.sendall(data)
            assert connection.read_result() == [0]
        node.run_command("key", "revoke", key["Authorization"].split()[1])
        connection.socket.sendall(data)
        assert connection.read_result() == 401

        head = b"POST /train HTTP/1.1\r\nHost: localhost\r\nContent-Length: 200000000\r\n\r\n"
        connection.socket.sendall(head + b" " * 2**21)
        assert connection.read_result() == 401
        connection.socket.close()


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("connection_tokens", ["Upgrade, HTTP2-Settings", "Upgrade, close"])
def test_an_offered_upgrade_is_declined_wherever_the_request_is_split(
    node_with_model, chunked, connection_tokens
):
    upgrade = f"Connection: {connection_tokens}\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
    data, count = encode_request([1, 2], chunked, upgrade), 1 if "close" in connection_tokens else 3
    body_start = data.index(b"\r\n\r\n") + 4
    for split in (0, 40, body_start - 1, body_start, body_start + 5):
        connection = RawConnection(node_with_model)
        with connection.socket:
            connection.socket.sendall(data[:split])
            time.sleep(0.005)
            connection.socket.sendall(data[split:] + data * (count - 1))  # Pipelined.
            assert [connection.read_result() for _ in range(count)] == [[1]] * count


@pytest.mark.parametrize("row_count", [4, 200_000])  # curl sends Expect with a large body.
def test_curl_with_http2_trains(sqlite_node, row_count):
    body = json.dumps({"X": AND["X"] * (row_count // 4), "y": AND["y"] * (row_count // 4)})
    command = ["curl", "-sS", "--http2", "--noproxy", "*", "-d@-", f"{sqlite_node.url}/train"]
    model = json.loads(subprocess.check_output(command, input=body, text=True))
    assert (model["weights"], model["bias"]) == ([2, 1], -3)
