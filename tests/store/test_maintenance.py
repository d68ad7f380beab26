"""Pruning, and backup and restore with the exact commands in docs/operations.md."""

import os
import re
import subprocess
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.forked_node import ForkedNode
from tests.in_process import InProcessApp
from tests.jobs.workload import (
    assert_matches_uninterrupted_run,
    make_endless_job,
    make_long_job,
    make_short_job,
    submit_job,
    wait_for_checkpoint,
)
from tests.problems import AND
from tests.servers import find_postgres_bin_directory
from tests.store.inspection import find_tables_referencing, open_database, run_query

MANUAL = Path(__file__).parents[2] / "docs" / "operations.md"


def test_prune_deletes_only_the_old_unnamed_terminal_models_of_one_space(database_url, tmp_path):
    with ForkedNode(database_url, tmp_path) as node:
        key, other_key = node.create_key(space="course"), node.create_key(space="other")
        old_ids = [node.train(key, **body)["id"] for body in [make_short_job(), *[AND] * 60]]
        retained_ids = {
            node.train(key, name="named", **AND)["id"],
            submit_job(node, make_endless_job(), key),
        }
        other_space_id = node.train(other_key, **AND)["id"]
        with open_database(database_url) as database, database.begin_write() as connection:
            connection.exec_driver_sql("UPDATE models SET created_at = created_at - 3 * 86400")
        retained_ids.add(node.train(key, **AND)["id"])

        def predict():
            return node.http.post("/predict", json={"model": old_ids[-1], "X": [1, 1]}, headers=key)

        yesterday = datetime.fromtimestamp(datetime.now(UTC).timestamp() - 86400, UTC)
        prune_arguments = ["prune", "--space", "course", "--before", f"{yesterday:%Y-%m-%d}"]
        assert (
            node.run_command(*prune_arguments, "--dry-run")
            == "Would delete 61 of the models in course."
        )
        assert predict().status_code == 200
        assert node.run_command(*prune_arguments) == "Deleted 61 of the models in course."
        assert predict().status_code == 404
        assert {
            m["id"] for m in node.http.get("/models", headers=key).json()["items"]
        } == retained_ids
        assert node.http.get(f"/models/{other_space_id}", headers=other_key).status_code == 200
        assert find_tables_referencing(database_url, old_ids[0]) == set()


def run_documented_commands(comment_prefix, directory, **variables):
    [commands] = re.findall(rf"```sh\n(# {comment_prefix}.*?)```", MANUAL.read_text(), re.DOTALL)
    path = f"{find_postgres_bin_directory()}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | variables | {"PATH": path}
    # No -e: a terminal runs the next command after one fails.
    subprocess.run(["sh", "-c", commands], cwd=directory, env=environment, check=True)


def test_a_backup_taken_during_a_run_restores_everything(database_url, tmp_path, request):
    if database_url.startswith("sqlite"):
        kind, restored_url = "SQLite", database_url
        variables = {"DB": database_url.removeprefix("sqlite:///")}
    else:
        kind, restored_url = "Postgres", request.getfixturevalue("postgres").create_database()
        variables = {"PERCEPTRON_DATABASE_URL": database_url, "NEW_URL": restored_url}
    paths = ["/models/and@live", "/models/and/history", "/models/and/steps"]
    with ForkedNode(database_url, tmp_path) as node:
        node.train(name="and", **AND)
        node.http.put("/models/and/aliases/live")
        before = [node.http.get(path).raise_for_status().content for path in paths]
        model_id = submit_job(node, make_long_job())
        wait_for_checkpoint(node, model_id)
        run_documented_commands(f"Back up {kind}", tmp_path, **variables)
        later_id = node.train(**AND)["id"]
        node.kill()
    run_documented_commands(f"Restore {kind}", tmp_path, **variables)
    with ForkedNode(restored_url, tmp_path, worker_timeout_seconds=2) as node:
        assert [node.http.get(path).content for path in paths] == before
        assert node.http.get(f"/models/{later_id}").status_code == 404
        assert_matches_uninterrupted_run(node, model_id, make_long_job())
        assert node.train(name="and", **AND)["version"] == 2


@pytest.mark.parametrize("damage", ["missing", "empty", "truncated", "not a database"])
def test_restoring_an_invalid_backup_leaves_the_database_intact(sqlite_url, tmp_path, damage):
    model_id = InProcessApp(sqlite_url).train(**AND)["id"]
    path, backup = sqlite_url.removeprefix("sqlite:///"), tmp_path / "backup.sqlite"
    run_documented_commands("Back up SQLite", tmp_path, DB=path)
    content = backup.read_bytes()
    backup.unlink()
    damaged = {"empty": b"", "truncated": content[: len(content) // 2], "not a database": b"a,b\n"}
    if damage in damaged:
        backup.write_bytes(damaged[damage])
    with pytest.raises(subprocess.CalledProcessError):
        run_documented_commands("Restore SQLite", tmp_path, DB=path)
    assert run_query(sqlite_url, "SELECT id FROM models") == [(model_id,)]
