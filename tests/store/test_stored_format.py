"""Databases of earlier releases. On a failure, fix the code or add a migration, not the files."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from service.features.encoder import Encoder
from service.store import models, training_data
from tests.forked_node import ForkedNode
from tests.store.inspection import open_database
from tests.store.record_format import THIRDS, send_request

DUMPS = sorted(Path(__file__).with_name("formats").glob("*.sql"))


@pytest.fixture(params=DUMPS, ids=lambda dump: dump.stem)
def dump(request):
    return request.param


@pytest.fixture
def restored_node(dump, sqlite_url, tmp_path, request):
    script, url = dump.read_text("utf-8"), sqlite_url
    if dump.stem.endswith("postgres"):
        url = request.getfixturevalue("postgres").create_database()
        with psycopg.connect(url) as connection:
            connection.execute(script)
    else:
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
            connection.executescript(script)
    with ForkedNode(url, tmp_path) as node:
        yield node


def assert_preserved(actual, expected, path):
    """A later release may add fields, and must change none."""
    if isinstance(expected, dict):
        for name in expected:
            assert_preserved(actual[name], expected[name], f"{path}/{name}")
    elif isinstance(expected, list):
        assert len(actual) == len(expected), path
        for index, pair in enumerate(zip(actual, expected, strict=True)):
            assert_preserved(*pair, f"{path}/{index}")
    elif "/angle" in path:  # The last bit of an arc cosine depends on the machine's library.
        assert actual == pytest.approx(expected, abs=1e-9), path
    else:
        assert repr(actual) == repr(expected), path


def test_stored_models_give_the_recorded_responses(restored_node, dump):
    for line in dump.with_suffix(".jsonl").read_text().splitlines():
        method, path, body, expected = json.loads(line)
        assert_preserved(send_request(restored_node, method, path, body), expected, path)


def test_a_stored_standardized_model_has_its_scaler_and_continues_with_it(restored_node):
    with open_database(restored_node.database_url) as database:
        record = models.find_record(database, "default", "standardized")
        dataset = training_data.load_problem(database, record).dataset
    fitted = Encoder.fit(dataset.X, None, 1, standardize=True).scaler
    expected = {"means": fitted.means.tolist(), "scales": fitted.scales.tolist()}
    model = restored_node.train(X=THIRDS["X"][:1], y=[-1], initial_model="standardized")
    assert (model["options"]["standardize"], model["encoder"]) == (True, expected)
