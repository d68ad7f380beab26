"""The allowlist of static files. No file path is ever built from a URL."""

import hashlib
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePath
from typing import NamedTuple

_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_SWAGGER_UI_FILES = ("swagger-ui-bundle.js", "swagger-ui.css")


class StaticFile(NamedTuple):
    content: bytes
    content_type: str
    etag: str


@cache
def list_files() -> dict[str, Traversable]:
    playground = (files(__package__) / "static").iterdir()
    swagger_ui = (files("flask_swagger_ui") / "dist" / name for name in _SWAGGER_UI_FILES)
    return {
        file.name: file
        for file in (*playground, *swagger_ui)
        if PurePath(file.name).suffix in _CONTENT_TYPES
    }


@cache
def load_file(name: str) -> StaticFile:
    content = list_files()[name].read_bytes()
    return StaticFile(
        content, _CONTENT_TYPES[PurePath(name).suffix], hashlib.sha256(content).hexdigest()[:32]
    )
