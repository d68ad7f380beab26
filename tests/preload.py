"""Importing this module imports the whole service and loads (or compiles) its kernels."""

import os
from importlib import import_module
from unittest import mock

# prometheus_client checks on import that this variable exists; each node sets the real directory.
with mock.patch.dict(os.environ, PROMETHEUS_MULTIPROC_DIR=""):
    for module in ("service.cli", "service.server.web_server", "alembic.command", "psycopg"):
        import_module(module)
    import_module("service.server.startup")._prepare_for_fork()
