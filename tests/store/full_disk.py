"""Databases whose disk can be filled: a small tmpfs if mounting is allowed, else a simulation."""

import resource
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import psutil

from tests.servers import make_sqlite_url


@contextmanager
def mount_small_disk():
    """Yield the mount point, or None if mounting fails."""
    with tempfile.TemporaryDirectory(prefix="perceptron-disk-") as directory:
        command = ["mount", "-t", "tmpfs", "-o", "size=48m,mode=700", "tmpfs", directory]
        if subprocess.run(command, capture_output=True).returncode:
            yield None
            return
        try:
            yield Path(directory)
        finally:
            subprocess.run(["umount", "--lazy", directory], check=True)


@contextmanager
def _fill_disk(mount_point, _node):
    with suppress(OSError), (mount_point / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(2**16))
    yield
    (mount_point / "filler").unlink()


@contextmanager
def _limit_file_size(node):
    processes = [psutil.Process(pid) for pid in node.get_pids("web") + node.get_pids("worker")]
    original_limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    for process in processes:
        process.rlimit(resource.RLIMIT_FSIZE, (2**16, original_limits[1]))
    yield
    for process in processes:
        process.rlimit(resource.RLIMIT_FSIZE, original_limits)


@contextmanager
def _set_read_only(postgres, _node):
    """Hosted servers do this when their disk is nearly full."""
    reload = "SELECT pg_reload_conf()"
    postgres.execute_statements("ALTER SYSTEM SET default_transaction_read_only = on", reload)
    yield
    postgres.execute_statements("ALTER SYSTEM RESET default_transaction_read_only", reload)


def prepare_sqlite(mount_point, fallback_directory):
    """Return a URL, and a context manager that takes a node and keeps its disk full."""
    url = make_sqlite_url(mount_point or fallback_directory)
    return url, partial(_fill_disk, mount_point) if mount_point else _limit_file_size


def prepare_postgres(mount_point, postgres):
    if not mount_point:
        return postgres.create_database(), partial(_set_read_only, postgres)
    # Only the tables are on the small disk: with no space for its WAL, Postgres shuts down.
    shutil.chown(mount_point, postgres.directory.owner())
    postgres.execute_statements(
        f"CREATE TABLESPACE small LOCATION '{mount_point}'", "CREATE DATABASE d TABLESPACE small"
    )
    return postgres.get_url("d"), partial(_fill_disk, mount_point)
