"""Scenarios with large requests: fast rejection over a limit, and linear memory under it."""

import gzip
import io
import re
import resource
import time
from pathlib import Path

import numpy as np
import orjson
import psutil

from service.common.limits import Limits
from tests.fault_injection.environment import JsonConnection
from tests.jobs import workload
from tests.problems import AND

_MIB = 2**20
# Limits the address space, much of which the JSON parser reserves and never touches.
_DATA_RLIMIT_BYTES = 4 * 2**30
MAX_BYTES_PER_ROW = 2000  # With 20 features, the web worker takes about 700.
_CSV = {"Content-Type": "text/csv"}
_SMALL_LIMITS = {
    "max_body_bytes": 4 * _MIB,
    "max_rows": 10_000,
    "max_features": 1_000,
    "max_cells": 500_000,
    "max_other_values": 100_000,
}


class PeakMemoryMonitor:
    """Measures the increase of a process's peak resident memory since construction."""

    def __init__(self, pid):
        self._directory = Path(f"/proc/{pid}")
        (self._directory / "clear_refs").write_text("5")
        self._baseline_mib = self._read_peak_mib()

    def _read_peak_mib(self):
        status = (self._directory / "status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024

    def measure_increase_mib(self):
        return self._read_peak_mib() - self._baseline_mib


def _make_array(item, count):
    return b"[" + (item + b",") * (count - 1) + item + b"]"


def _make_json(row_count, feature_count, extra_fields=b""):
    X, y = _make_array(_make_array(b"1", feature_count), row_count), _make_array(b"1", row_count)
    return b'{"X":%b,"y":%b%b}' % (X, y, extra_fields)


def _make_csv(row_count, feature_count):
    return (b"1," * feature_count + b"1\n") * row_count


def _generate_oversized_requests(limits):
    """Yield the limit's name, a description, and a body and headers that just exceed the limit."""
    blocks = [bytes(_MIB)] * (limits.max_body_bytes // _MIB + 1)
    yield "max_body_bytes", "declared", b"", {"Content-Length": limits.max_body_bytes + 1}
    yield "max_body_bytes", "chunked", iter(blocks), {}
    yield "max_body_bytes", "gzip", gzip.compress(b"".join(blocks), 1), {"Content-Encoding": "gzip"}
    shapes = {
        "max_rows": (limits.max_rows + 1, 2),
        "max_features": (2, limits.max_features + 1),
        "max_cells": (limits.max_cells // 100 + 1, 100),
    }
    for limit, shape in shapes.items():
        yield limit, "JSON", _make_json(*shape), {}
        yield limit, "CSV", _make_csv(*shape), _CSV
    yield "max_features", "degree 3", _make_json(2, limits.max_features // 2, b',"degree":3'), {}
    labels = [f"class {index}" for index in range(limits.max_classes + 1)] * 3
    yield "max_classes", "JSON", {"X": [[1]] * len(labels), "y": labels}, {}
    yield "max_nesting", "JSON", b"[" * 5000 + b"]" * 5000, {}
    order = _make_array(b"0", limits.max_other_values + 1)
    yield "max_other_values", "JSON", _make_json(1, 1, b',"order":' + order), {}
    # The densest bodies within `max_body_bytes`. Each exceeds several other limits.
    value_count = limits.max_body_bytes // 2 - 100
    yield "max_", "a full body of JSON", _make_json(value_count // 3, 1), {}
    yield "max_", "a full body of CSV", _make_csv(value_count // 2, 1), _CSV
    yield "max_", "a full body in one line of CSV", _make_csv(1, value_count), _CSV
    yield "max_", "a full body of brackets", b"[" * limits.max_body_bytes, {}
    objects = _make_array(b"{}", limits.max_cells)
    yield "max_", "empty objects", _make_json(1, 1, b',"order":' + objects), {}


def run_oversized_requests(environment):
    settings = environment.select_value(full={}, short=_SMALL_LIMITS)
    max_mib = environment.select_value(full=1024, short=32)
    with environment.create_node(**settings) as node:
        [web_pid] = node.get_pids("web")
        psutil.Process(web_pid).rlimit(resource.RLIMIT_DATA, (_DATA_RLIMIT_BYTES,) * 2)
        for limit, description, body, headers in _generate_oversized_requests(Limits(**settings)):
            monitor, start_time = PeakMemoryMonitor(web_pid), time.monotonic()
            with JsonConnection(node) as connection:
                status, problem = connection.fetch_json("POST", "/train", body, headers)
            case = f"{limit.rstrip('_')}, {description}"
            environment.check_time_bound(f"{case}: seconds", time.monotonic() - start_time, 1)
            environment.check_bound(f"{case}: MiB", monitor.measure_increase_mib(), max_mib)
            assert status in (413, 422), (case, problem)
            assert f"PERCEPTRON_{limit.upper()}" in problem["detail"], (case, problem)
        assert node.http.get("/models").json()["items"] == []
        assert node.get_pids("web") == [web_pid]


def _make_training_request(row_count, body_format, seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(row_count, 20)).round(4), rng.integers(0, 2, row_count)
    if body_format == "JSON":
        body = {"X": X, "y": y, "max_epochs": 300}
        return "/train?wait=0", orjson.dumps(body, option=orjson.OPT_SERIALIZE_NUMPY), {}
    buffer = io.BytesIO()
    np.savetxt(buffer, np.column_stack((X, y)), "%.5g", ",")
    return "/train?wait=0&max_epochs=300", buffer.getvalue(), _CSV


def _measure_bytes_per_row(environment, row_count, body_format):
    """Return the peak memory increase of a new node's web worker and training worker, by role."""
    request = _make_training_request(row_count, body_format, environment.rng.getrandbits(32))
    with environment.create_node() as node, JsonConnection(node) as connection:
        node.train(**AND)
        node.train(**workload.make_short_job())
        monitors = {role: PeakMemoryMonitor(node.get_pids(role)[0]) for role in ("web", "worker")}
        status, model = connection.fetch_json("POST", *request)
        assert status in (201, 202), model
        assert workload.wait_for_terminal_state(node, model["id"])["epochs"] == 300
        increases = {role: monitor.measure_increase_mib() for role, monitor in monitors.items()}
    for role, mib in increases.items():
        environment.record_measurement(f"{body_format}, {row_count:,} rows, {role}: MiB", mib)
    return {role: mib * _MIB / row_count for role, mib in increases.items()}


def run_memory_growth(environment):
    row_counts = environment.select_value(full=[10**5, 10**6], short=[40_000, 120_000])
    for body_format in environment.select_value(full=["JSON", "CSV"], short=["JSON"]):
        small, large = (_measure_bytes_per_row(environment, n, body_format) for n in row_counts)
        for role in small:
            name = f"{body_format}, {role}: bytes per row"
            environment.check_bound(name, large[role], MAX_BYTES_PER_ROW)
            growth = large[role] / max(small[role], 1)
            environment.check_bound(f"{name}, large / small", growth, 1.25)
