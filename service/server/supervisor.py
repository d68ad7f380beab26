"""The parent process, which starts the web server and the workers, and restarts the workers."""

import logging
import multiprocessing
import os
import secrets
import signal
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.process import BaseProcess

from service.jobs.worker import DRAIN_SECONDS

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.05
_RESTART_SECONDS = 1.0  # The minimum time between two starts of one child.
_STOP_SIGNALS = signal.SIGTERM, signal.SIGINT, signal.SIGHUP


@dataclass
class ChildProcess:
    """`target` gets an id for this instance of the child, and that of the previous one, if any."""

    role: str
    target: Callable[[str, str | None], None]
    is_critical: bool = False  # If it exits, every process stops.
    _process: BaseProcess | None = None
    _instance_id: str | None = None
    _started_at: float = -_RESTART_SECONDS

    def _start_process(self) -> None:
        instance_id = secrets.token_hex(8)
        # Forked, so that the compiled kernels and the imports are shared and not loaded again.
        self._process = multiprocessing.get_context("fork").Process(
            target=self._run_child, args=(os.getpid(), instance_id, self._instance_id)
        )
        self._process.start()
        self._instance_id, self._started_at = instance_id, time.monotonic()
        log.info(
            "Started a process.", extra={"fields": {"role": self.role, "child": self._process.pid}}
        )

    def _run_child(self, parent_pid: int, instance_id: str, previous_id: str | None) -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        stop_when_orphaned(parent_pid)
        try:
            self.target(instance_id, previous_id)
        except Exception:
            log.exception("A process crashed.", extra={"fields": {"role": self.role}})
            os._exit(1)
        os._exit(0)  # Without waiting for a thread that is still in a long epoch.

    def ensure_running(self) -> bool:
        """False once a critical child has exited."""
        if self._process and self._process.is_alive():
            return True
        if self._process and self.is_critical:
            return False
        if time.monotonic() - self._started_at >= _RESTART_SECONDS:
            self._start_process()
        return True

    def request_stop(self) -> None:
        if self._process:
            self._process.terminate()

    def wait_for_exit(self, deadline: float) -> None:
        if self._process:
            self._process.join(max(0, deadline - time.monotonic()))
            self._process.kill()


def stop_when_orphaned(parent_pid: int) -> None:
    """Otherwise a child would outlive a killed parent, and keep the port from its successor."""

    def poll_parent() -> None:
        while os.getppid() == parent_pid:
            time.sleep(0.5)
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=poll_parent, name="parent", daemon=True).start()


def supervise_children(children: list[ChildProcess]) -> bool:
    """Runs until a signal, then lets the children drain. False if a critical child exited first."""
    signals: list[int] = []
    for number in _STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
            signal.signal(number, lambda number, _: signals.append(number))
    while not signals and all(child.ensure_running() for child in children):
        time.sleep(_POLL_SECONDS)
    log.info("Stopping, once requests have completed and runs are checkpointed.")
    for child in children:
        child.request_stop()
    deadline = time.monotonic() + DRAIN_SECONDS + 5
    for child in children:
        child.wait_for_exit(deadline)
    return bool(signals)
