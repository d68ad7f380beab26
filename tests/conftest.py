import os
import subprocess
import sys
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

from tests.forked_node import ForkedNode
from tests.in_process import InProcessApp
from tests.servers import Node, Postgres, find_postgres_bin_directory, make_sqlite_url

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

DATABASES = ["sqlite", "postgres"]


def pytest_sessionstart(session):
    """Fill numba's cache before xdist starts its workers, which would each compile the kernels."""
    if session.config.getoption("numprocesses", None):
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The workers occupy every core.
        command = [sys.executable, "-m", "tests.preload"]
        subprocess.run(command, cwd=session.config.rootpath, check=True)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every required program, so there a test may skip only for lack of root."""
    report = yield
    if report.skipped and os.environ.get("CI") and "Only root" not in str(report.longrepr):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _short_cache_idle_timeout():
    """Otherwise each cache made in the test process polls its database for five more minutes."""
    with mock.patch("service.store.cache._IDLE_SECONDS", 1):
        yield


@pytest.fixture(scope="session")
def postgres():
    if not find_postgres_bin_directory():
        pytest.skip("Postgres is not installed: initdb was not found.")
    with Postgres(fsync=False) as server:
        yield server


@pytest.fixture
def private_postgres(postgres):
    """A server that the test may stop. Requesting `postgres` skips if none is installed."""
    with Postgres(fsync=False) as server:
        yield server


@pytest.fixture
def sqlite_url(tmp_path):
    return make_sqlite_url(tmp_path)


@pytest.fixture(params=DATABASES)
def database_url(request, sqlite_url):
    """An empty database of each kind, for a test that starts its own nodes."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres").create_database()
    return sqlite_url


@pytest.fixture(scope="session")
def sqlite_node(tmp_path_factory):
    """The shared `perceptron serve` on SQLite. It has no keys: do not create one."""
    directory = tmp_path_factory.mktemp("sqlite")
    with Node(make_sqlite_url(directory), directory, web_workers=2) as node:
        yield node


@pytest.fixture(scope="module")
def postgres_node(postgres, tmp_path_factory):
    """Module-scoped, because an idle node's polling costs more CPU time than a new start."""
    directory = tmp_path_factory.mktemp("postgres")
    with ForkedNode(postgres.create_database(), directory, web_workers=2) as node:
        yield node


@pytest.fixture(params=DATABASES)
def node(request):
    """The shared node on each database. It has no keys: do not create one."""
    return request.getfixturevalue(f"{request.param}_node")


@pytest.fixture(scope="session")
def app(sqlite_node):
    """The in-process app. It shares the database of `sqlite_node`, whose worker runs its jobs."""
    return InProcessApp(sqlite_node.database_url)
