"""Start-up of `perceptron serve` and `perceptron worker`."""

import fcntl
import gc
import logging
import os
import resource
import shutil
import socket
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from service.common import UnavailableError
from service.jobs import queue, worker
from service.server import supervisor, warm_up
from service.settings import Settings
from service.store import Database, keys

log = logging.getLogger(__name__)

_RETRY_SECONDS = 1
_SHARED_MEMORY = "/dev/shm"


def _prepare_database(settings: Settings) -> bool:
    """Waits for the database and migrates it. Returns whether it has ever had a key."""
    database = Database(settings)
    log.info("The database is %s", settings.database_description)
    while True:
        try:
            queue.Queue(database).migrate_database()
            has_keys = keys.has_keys(database)
        except UnavailableError:
            gc.enable()
            time.sleep(_RETRY_SECONDS)
        else:
            database.engine.dispose()  # No connection may cross a fork.
            return has_keys


def _check_address(bind: str) -> None:
    """gunicorn would report this too, but only after the warm-up and five retries."""
    address = urlsplit(f"//{bind}")
    family = socket.AF_INET6 if ":" in (address.hostname or "") else socket.AF_INET
    try:
        socket.create_server((address.hostname, address.port), family=family).close()
    except OSError as error:
        raise OSError(f"{error.strerror}. Set PERCEPTRON_BIND to another HOST:PORT.") from None


def _lock_directory(directory: Path) -> int:
    """Held until the descriptor is closed, in this process and all that it forks."""
    descriptor = os.open(directory, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        os.close(descriptor)
        raise
    return descriptor


@contextmanager
def _create_metrics_directory() -> Iterator[None]:
    """In memory where that exists: workers map its files, and would crash on a full disk."""
    parent = Path(_SHARED_MEMORY if os.access(_SHARED_MEMORY, os.W_OK) else tempfile.gettempdir())
    for stale_directory in parent.glob("perceptron-*.metrics"):
        with suppress(OSError):
            os.close(_lock_directory(stale_directory))
            shutil.rmtree(stale_directory)
    directory = Path(tempfile.mkdtemp(prefix="perceptron-", dir=parent))
    _lock_directory(directory)
    directory = directory.rename(
        directory.with_suffix(".metrics")
    )  # Renamed once locked, so never seen as stale.
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(directory)
    try:
        yield
    finally:
        shutil.rmtree(directory, ignore_errors=True)


def _create_workers(settings: Settings, count: int) -> list[supervisor.ChildProcess]:
    return [
        supervisor.ChildProcess("worker", partial(worker.run_worker, settings))
        for _ in range(count)
    ]


def _prepare_for_fork() -> None:
    log.info("Loading the kernels. The first start compiles them, which takes under a minute.")
    # Done once, before the forks: later it would stall a request, and cost each process memory.
    warm_up.warm_up_kernels()
    gc.freeze()  # The collector would otherwise write to, and so copy, each shared page.
    gc.enable()


def run_server(settings: Settings) -> bool:
    """False if the web server could not start, or exited."""
    with suppress(ValueError, OSError):  # Each waiting or slow client holds a socket.
        hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
    _check_address(settings.bind)
    has_keys = _prepare_database(settings)
    with _create_metrics_directory():
        # prometheus_client looks for the directory when it is imported.
        from service.server.web_server import WebServer

        _prepare_for_fork()
        log.info("Serving at http://%s", settings.bind)
        if not has_keys and not settings.binds_loopback:
            log.warning(
                "Off loopback every request needs a key, and there is none yet. Create one with: "
                "perceptron key create --scope predict --scope read --scope write "
                "(in Compose, put `docker compose exec api` before it)"
            )
        web = supervisor.ChildProcess("web", lambda *_: WebServer(settings).run(), is_critical=True)
        return supervisor.supervise_children(
            [web, *_create_workers(settings, settings.train_workers)]
        )


def run_workers(settings: Settings) -> None:
    _prepare_database(settings)
    _prepare_for_fork()
    supervisor.supervise_children(_create_workers(settings, max(1, settings.train_workers)))
