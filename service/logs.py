"""Logs one JSON object per line to standard error, with secrets redacted from every logger."""

import json
import logging
import re
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import override
from urllib.parse import quote

from service.settings import Settings

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
KEY_PREFIX = "pcp_"


class JsonFormatter(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        url = settings.database
        passwords = [url.password, *url.normalized_query.get("password", ())]
        spellings = {form for text in passwords if text for form in (text, quote(text, safe=""))}
        self._secrets = re.compile("|".join([KEY_PREFIX + r"[\w-]+", *map(re.escape, spellings)]))

    @override
    def format(self, record: logging.LogRecord) -> str:
        texts = {"message": record.getMessage(), "request_id": request_id.get()}
        if record.exc_info:
            texts["traceback"] = self.formatException(record.exc_info)
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
        }
        for name, value in (texts | getattr(record, "fields", {})).items():
            if value is not None:
                entry[name] = self._secrets.sub("***", value) if isinstance(value, str) else value
        return json.dumps(entry)


def configure_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter(settings))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.getLogger("service").setLevel(settings.log_level.upper())
    # DBOS adds a plain-text handler of its own to a logger that has none.
    logging.getLogger("dbos").addHandler(logging.NullHandler())
