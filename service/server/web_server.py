"""gunicorn, with uvicorn's workers, around the ASGI application."""

import gc
import logging
import os
import sys
from typing import Any, ClassVar, override

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from uvicorn_worker import UvicornWorker

from service.api.app import create_app
from service.api.asgi.app import AsgiApp
from service.api.asgi.protocol import HttpProtocol
from service.jobs.worker import DRAIN_SECONDS
from service.server.supervisor import stop_when_orphaned
from service.settings import Settings


class _Worker(UvicornWorker):
    CONFIG_KWARGS: ClassVar[dict[str, Any]] = {
        "loop": "uvloop",
        "http": HttpProtocol,
        "ws": "none",
        "lifespan": "on",
        "access_log": False,
        "server_header": False,
        "proxy_headers": False,  # Only the peer's own address shows that it is local.
    }

    @override
    def run(self) -> None:
        stop_when_orphaned(self.ppid)
        super().run()


class _Logger(Logger):
    @override
    def setup(self, cfg: Any) -> None:
        """Writes JSON lines like the rest. uvicorn reuses these handlers."""
        self.error_log.handlers = logging.getLogger().handlers
        self.error_log.setLevel(logging.WARNING)


class WebServer(BaseApplication):
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        super().__init__()

    @override
    def load_config(self) -> None:
        options = {
            "bind": self._settings.bind,
            "workers": self._settings.web_workers,
            "worker_class": _Worker,
            "worker_tmp_dir": os.environ["PROMETHEUS_MULTIPROC_DIR"],
            "graceful_timeout": DRAIN_SECONDS,
            "timeout": 120,
            "keepalive": 75,  # Longer than the 60 s for which common load balancers keep theirs.
            "control_socket_disable": True,
            "logger_class": _Logger,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    @override
    def load(self) -> AsgiApp:
        """Called in each worker, after the fork."""
        app = AsgiApp(create_app(self._settings))
        sys.setswitchinterval(0.001)  # Bounds how long a thread's Python code blocks the loop.
        gc.freeze()  # The collector then skips the imported modules, which halves the p99.
        return app
