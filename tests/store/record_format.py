"""Records the current stored format: python -m tests.store.record_format formats/NAME-DIALECT

DIALECT is sqlite or postgres. It writes a database (.sql) and the service's responses about it
(.jsonl). Add a pair when the format changes, and never rewrite one that has been released.
"""

import json
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

from tests.jobs.workload import make_noisy_body, submit_job, wait_for_terminal_state
from tests.problems import AND, XOR
from tests.servers import Node, Postgres, find_postgres_bin_directory, make_sqlite_url
from tests.store.inspection import open_database

THIRDS = {"X": [[1 / 3, 2], [-2 / 7, 0.5], [1.5, -1 / 9], [0.1, 0.2]], "y": [1, -1, 1, -1]}
THREE = {"X": [[0, 0], [0.5, 2], [2, 0.5], [2.5, 3], [1, 1]], "y": ["a", "b", "ç", "b", "a"]}
LONG = {"row_count": 50, "feature_count": 2, "max_epochs": 1_500, "order": [*range(50)] * 32}
RUNS = {
    "and": AND | {"learning_rate": 0.1, "feature_names": ["left", "right"]},
    "and-in-floats": AND | {"learning_rate": 0.1, "arithmetic": "float64", "update": "error"},
    "cycle": XOR | {"max_epochs": 1_000_000, "keep": "average"},
    "curved": XOR | {"degree": 2, "tie": "mistake", "y": [False, True, True, False]},
    "standardized": THIRDS | {"standardize": True, "order": "shuffle", "seed": 7},
    "standardized-cubic": THREE | {"standardize": True, "degree": 3, "keep": "average"},
    "fixed-bias": THIRDS | {"fit_bias": False, "initial_bias": -0.5, "initial_weights": [1, -1]},
    "one-vs-rest": THREE | {"keep": "best", "max_epochs": 9, "include": ["updates_per_row"]},
    "argmax": THREE | {"multiclass": "argmax", "order": [4, 3, 2, 1, 0, 0], "tie": "positive"},
    "continued": THIRDS | {"y": [1, 0, 1, 0], "initial_model": "and"},
    "continued-standardized": THIRDS | {"y": [1, 1, -1, -1], "initial_model": "standardized"},
    "objects": {"X": [{"b": 0, "a": 1}, {"a": 0, "b": 1}], "y": [0, 1]},
    "job": make_noisy_body(1, **LONG),
}
IMPORTED = {"name": "imported", "weights": [0.1, -0.7], "bias": 0.25, "classes": ["no", "yes"]}
UNFINISHED = [
    make_noisy_body(2, **LONG, keep="average"),
    make_noisy_body(3, **LONG, keep="best", standardize=True, degree=2),
]


def iter_requests(ref, epoch_count):
    yield "GET", f"/models/{ref}?wait=60", None
    yield "POST", "/predict", {"model": ref, "X": [[0, 0], [1, 0.5], [0.3, -1 / 7]]}
    if epoch_count:
        yield "GET", f"/models/{ref}/history?limit=3", None
        yield "GET", f"/models/{ref}/history?after={max(epoch_count - 2, 0)}", None
        yield "GET", f"/models/{ref}/steps?limit=3", None
        yield "GET", f"/models/{ref}/steps?epoch={epoch_count}&limit=2", None


def send_request(node, method, path, body):
    """A body's `name` is also its idempotency key, so a repeat returns the stored model."""
    headers = {"Idempotency-Key": body["name"]} if body and "name" in body else {}
    return node.http.request(method, path, json=body, headers=headers).raise_for_status().json()


def dump_database(url):
    with open_database(url) as database, database.engine.begin() as connection:
        connection.exec_driver_sql("UPDATE probes SET content = substr(content, 1, 0)")
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
            return "\n".join(connection.iterdump()) + "\n"
    command = [find_postgres_bin_directory() / "pg_dump", "--inserts", "--no-owner", url]
    lines = subprocess.check_output(command, text=True).splitlines(keepends=True)
    return "".join(line for line in lines if line.strip() and not line.startswith(("--", "\\")))


def record_format(stem, url, directory):
    writes = [("POST", "/train?wait=60", body | {"name": name}) for name, body in RUNS.items()]
    writes.append(("POST", "/models", IMPORTED))
    with Node(url, directory) as node:
        models = [send_request(node, *request) for request in writes]
        node.http.put("/models/and/aliases/live").raise_for_status()
    with Node(url, directory, train_workers=0) as node:
        unfinished_ids = [submit_job(node, body) for body in UNFINISHED]
    stem.with_suffix(".sql").write_text(dump_database(url), "utf-8")
    with Node(url, directory) as node, stem.with_suffix(".jsonl").open("w") as lines:
        models += [wait_for_terminal_state(node, model_id) for model_id in unfinished_ids]
        for ref, epoch_count in [
            ("and@live", 0),
            *((m["name"] or m["id"], m["epochs"]) for m in models),
        ]:
            # The release under test finishes these runs, in its own time and words.
            omitted = ("next", "train_seconds", "message") if ref in unfinished_ids else ("next",)
            for request in iter_requests(ref, epoch_count):
                response = send_request(node, *request)
                expected = {key: value for key, value in response.items() if key not in omitted}
                print(json.dumps([*request, expected]), file=lines)
        for request, model in zip(writes, models, strict=False):
            print(json.dumps([*request, {"id": model["id"]}]), file=lines)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory, ExitStack() as stack:
        if sys.argv[1].endswith("postgres"):
            url = stack.enter_context(Postgres()).create_database()
        else:
            url = make_sqlite_url(directory)
        record_format(Path(sys.argv[1]), url, directory)
