"""A real process tree that starts in a fraction of the time, from a preloaded fork server."""

import multiprocessing
import os
import subprocess
import sys
from contextlib import suppress
from unittest import mock

import psutil

from service import cli
from tests.servers import Node

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["tests.preload", __name__, "pytest"])

# Intervals that are not settings: the constants that hold each, and its default in tests.
_INTERVALS = {
    "checkpoint_seconds": (["service.jobs.executor._CHECKPOINT_SECONDS"], 0.1),
    "min_attempt_seconds": (["service.jobs.executor._MIN_ATTEMPT_SECONDS"], 0.2),
    "restart_seconds": (["service.server.supervisor._RESTART_SECONDS"], 0.1),
    "read_timeout_seconds": (
        [
            "service.api.asgi.body_reader.READ_TIMEOUT_SECONDS",
            "service.api.asgi.protocol.READ_TIMEOUT_SECONDS",
        ],
        120,
    ),
}


def _run_cli(arguments, env, constants, stdout_path, stderr_path):
    os.setpgid(0, 0)
    for path, stream in ((stdout_path, sys.stdout), (stderr_path, sys.stderr)):
        with path.open("a") as file:
            os.dup2(file.fileno(), stream.fileno())
    os.environ.clear()
    os.environ.update(env)
    for target, value in constants.items():
        mock.patch(target, value).start()
    sys.argv = ["perceptron", *arguments]
    cli.main()


class _ForkedProcess:
    """The part of `subprocess.Popen` that `Node` uses."""

    def __init__(self, *arguments):
        self._process = _CONTEXT.Process(target=_run_cli, args=arguments)
        self._process.start()
        self.pid, self.terminate = self._process.pid, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("perceptron", timeout)
        return self.poll()


class ForkedNode(Node):
    """Use `Node` instead to test the executable, its imports or the production intervals.

    `settings` may also override the keys of `_INTERVALS`.
    """

    def __init__(self, database_url, directory, command="serve", **settings):
        self._constants = {}
        for name, (targets, default) in _INTERVALS.items():
            self._constants |= dict.fromkeys(targets, settings.pop(name, default))
        super().__init__(database_url, directory, command, **settings)

    def __exit__(self, *_):
        """Kill the training workers, which take over a second to drain even when idle."""
        with suppress(psutil.NoSuchProcess):
            worker_pids = self.get_pids("worker")
            self.process.terminate()
            for pid in worker_pids:
                psutil.Process(pid).kill()
        super().__exit__()

    def _spawn_process(self, arguments, stdout_path, stderr_path):
        stderr_path.touch()
        return _ForkedProcess(arguments, self.env, self._constants, stdout_path, stderr_path)
