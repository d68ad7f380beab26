"""Every setting. Each is read from the environment as PERCEPTRON_<NAME>."""

import os
from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from service.common import Limits


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


class Settings(BaseSettings, Limits):
    model_config = SettingsConfigDict(
        env_prefix="PERCEPTRON_", env_ignore_empty=True, hide_input_in_errors=True
    )

    bind: str = "127.0.0.1:8000"
    database_url: str = Field(
        default_factory=lambda: f"sqlite:///{user_data_path('perceptron')}/perceptron.sqlite",
        repr=False,
    )
    database_connections: int = Field(8, ge=2)  # DBOS keeps one for a lock of its own.
    web_workers: PositiveInt = Field(default_factory=lambda: os.process_cpu_count() or 1)
    train_workers: NonNegativeInt = 1
    train_niceness: int = Field(19, ge=0, le=19)
    worker_timeout_seconds: PositiveFloat = 10
    cache_bytes: PositiveInt = 128 * 2**20
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @field_validator("bind")
    @classmethod
    def _validate_bind(cls, bind: str) -> str:
        address = urlsplit(f"//{bind}")
        if not (address.hostname and address.port):
            raise ValueError("write it as HOST:PORT, such as 127.0.0.1:8000")
        return bind

    @field_validator("database_url")
    @classmethod
    def _validate_database_url(cls, text: str) -> str:
        try:
            url = make_url(text)
        except ArgumentError, ValueError:
            raise ValueError(
                "write it as sqlite:///PATH or postgresql://…, with any password percent-encoded"
            ) from None
        if url.get_backend_name() not in ("sqlite", "postgres", "postgresql"):
            raise ValueError("use a sqlite:/// or a postgresql:// URL")
        if url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:"):
            raise ValueError("name a file: several processes share the database")
        if "@" in (url.host or ""):
            raise ValueError("write an @ in the password as %40")
        return text

    @property
    def database(self) -> URL:
        url = make_url(self.database_url)
        if url.get_backend_name() == "sqlite":
            return url.set(database=os.path.abspath(os.path.expanduser(url.database or "")))
        return url.set(drivername="postgresql+psycopg")

    @property
    def database_description(self) -> str:
        """A file's path, or a URL with no password."""
        url = self.database
        return (
            str(url.database)
            if url.get_backend_name() == "sqlite"
            else url.set(query={}).render_as_string()
        )

    @property
    def binds_loopback(self) -> bool:
        return is_loopback(urlsplit(f"//{self.bind}").hostname)
