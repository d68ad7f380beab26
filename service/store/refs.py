"""References to a model: an id, `name`, `name:3` or `name@alias`."""

import re
import secrets
from typing import Annotated, NamedTuple, Self

import sqlalchemy as sa
from pydantic import AfterValidator, Field

from service.common import NotFoundError, format_value
from service.store.schema import aliases, models

NAME_PATTERN = r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}"
ID_PATTERN = r"[0-9a-f]{32}"
_REF = re.compile(rf"({NAME_PATTERN})(?::([0-9]{{1,9}})|@({NAME_PATTERN}))?")


def generate_id(created_at: float) -> str:
    return f"{int(created_at * 1e6):014x}{secrets.token_hex(9)}"


def validate_name(name: str) -> str:
    if not re.fullmatch(NAME_PATTERN, name):
        raise ValueError(
            "A name has 1 to 64 letters, digits, dots, dashes and underscores, "
            "and starts with a letter or a digit"
        )
    if re.fullmatch(ID_PATTERN, name):
        raise ValueError("This name has the form of an id. Choose another")
    return name


Name = Annotated[
    str, AfterValidator(validate_name), Field(json_schema_extra={"pattern": f"^{NAME_PATTERN}$"})
]


def format_topic(space: str, id_or_name: str) -> str:
    """The cache topic of every reference that starts with `id_or_name`."""
    return f"{space}/{id_or_name}"


class Ref(NamedTuple):
    text: str
    id_or_name: str
    version: int | None
    alias: str | None

    @classmethod
    def from_text(cls, text: str) -> Self:
        if not (match := _REF.fullmatch(text)):
            forms = "an id, a name, name:version or name@alias"
            raise NotFoundError(f"{format_value(text)} is not {forms}.")
        id_or_name, version, alias = match.groups()
        return cls(text, id_or_name, int(version) if version else None, alias)

    @property
    def is_id(self) -> bool:
        return re.fullmatch(ID_PATTERN, self.text) is not None

    @property
    def is_bare_name(self) -> bool:
        return self.text == self.id_or_name and not self.is_id

    def build_condition(self, space: str) -> sa.ColumnElement[bool]:
        """A bare name matches all of its versions."""
        if self.alias:
            key = {"space": space, "name": self.id_or_name, "alias": self.alias}
            return models.c.id == sa.select(aliases.c.model_id).filter_by(**key).scalar_subquery()
        column = models.c.id if self.is_id else models.c.name
        condition = (models.c.space == space) & (column == self.id_or_name)
        return condition if self.version is None else condition & (models.c.version == self.version)

    def build_not_found_error(self, hint: str | None = None) -> NotFoundError:
        kind = "finished model" if self.is_bare_name else "model"
        url = f"/models/{self.id_or_name}/aliases" if self.alias else "/models"
        hint = hint or f"GET {url} lists them."
        return NotFoundError(f"There is no {kind} {format_value(self.text)}. {hint}")
