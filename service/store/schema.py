"""The database schema. A change here needs a migration; a test compares the two.

Where a column has a `key`, the code uses that in place of the stored name.
"""

from collections.abc import Iterable
from typing import Any

import orjson
import sqlalchemy as sa


class Json(sa.TypeDecorator[Any]):
    """JSON stored as text, so that 1 and 1.0, and every character, round-trip unchanged."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> str | None:
        return None if value is None else orjson.dumps(value).decode()

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> Any:
        return None if value is None else orjson.loads(value)


metadata = sa.MetaData()


def select_columns(columns: Iterable[sa.Column[Any]]) -> sa.Select[Any]:
    """Labels each column with its `key`, since result rows otherwise use the stored names."""
    return sa.select(*(column.label(column.key) for column in columns))


def _create_model_id_column() -> sa.Column[str]:
    return sa.Column(
        "model_id", sa.Text, sa.ForeignKey("models.id", ondelete="CASCADE"), primary_key=True
    )


def _create_partial_index(name: str, *columns: str) -> sa.Index:
    """Unique, over the rows whose second indexed column is not null."""
    condition = sa.text(f"{columns[1]} IS NOT NULL")
    return sa.Index(name, *columns, unique=True, sqlite_where=condition, postgresql_where=condition)


models = sa.Table(
    "models",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),  # Sorts by time of creation.
    sa.Column("space", sa.Text, nullable=False),
    sa.Column("name", sa.Text),
    sa.Column("version", sa.Integer),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("ended_at", sa.Double),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("status", sa.Text),
    sa.Column("idempotency_key", sa.Text),
    sa.Column("request_digest", sa.Text),
    sa.Column("size", sa.BigInteger, nullable=False),  # Approximate count of numbers in its JSON.
    sa.Column("arithmetic", sa.Text, nullable=False),
    sa.Column("rule_version", sa.Integer),  # Null for imported weights.
    sa.Column("row_unit", sa.Double),  # If set, rows are stored times this, as int32.
    sa.Column("data", Json),
    sa.Column("inputs", Json, nullable=False),  # The encoder's columns, `classes` and `tie`.
    sa.Column("options", Json, nullable=False),
    sa.Column("figures", Json, key="metrics", nullable=False),  # Progress, error or results.
    sa.Column("weights", sa.LargeBinary),
    sa.Column("exact_weights", sa.LargeBinary),
    sa.Column("scaler", sa.LargeBinary),  # The means, then the scales. Null unless standardized.
    sa.Index("models_by_space", "space", "id"),
    sa.Index("models_by_outcome", "space", "state", "status", "id"),
    _create_partial_index("named_models_by_age", "space", "name", "id"),
    _create_partial_index("models_by_name", "space", "name", "version"),
    _create_partial_index("models_by_idempotency_key", "space", "idempotency_key"),
)

# Part 0 holds each row's class index; the others, in order, hold the rows.
training_rows = sa.Table(
    "training_rows",
    metadata,
    _create_model_id_column(),
    sa.Column("part", sa.Integer, primary_key=True),
    sa.Column("content", sa.LargeBinary, nullable=False),
)

# A run's trace, appended a range of epochs at a time.
segments = sa.Table(
    "segments",
    metadata,
    _create_model_id_column(),
    sa.Column("after_epoch", sa.Integer, primary_key=True),
    sa.Column("mistakes", sa.LargeBinary, key="mistake_counts", nullable=False),
    sa.Column("snapshot_epochs", sa.LargeBinary, nullable=False),
    sa.Column("snapshots", sa.LargeBinary, nullable=False),
    sa.Column("fingerprints", sa.LargeBinary, key="weight_hashes"),
)

# One row for each queued or running job.
runs = sa.Table(
    "runs",
    metadata,
    _create_model_id_column(),
    sa.Column("space", sa.Text, nullable=False, index=True),
    sa.Column("turn", sa.Integer, key="attempt", nullable=False),  # The fencing token.
    sa.Column("ticket", sa.Integer, key="priority", nullable=False),  # The lowest runs first.
    sa.Column("active", sa.Boolean, key="is_claimed", nullable=False),
    sa.Column("deaths", sa.Integer, key="crash_count", nullable=False),  # Since its checkpoint.
    sa.Column("seconds", sa.Double, nullable=False),
    sa.Column("checkpoint", sa.LargeBinary, nullable=False),
)

workers = sa.Table(
    "workers",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("beats", sa.BigInteger, key="heartbeat_count", nullable=False),
)

# Outlives a name's models, so that a version number is never used twice.
names = sa.Table(
    "names",
    metadata,
    sa.Column("space", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("last_version", sa.Integer, nullable=False),
)

aliases = sa.Table(
    "aliases",
    metadata,
    sa.Column("space", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("alias", sa.Text, primary_key=True),
    sa.Column("model_id", sa.Text, sa.ForeignKey("models.id"), nullable=False, index=True),
)

# A revoked key's row stays, so that a service that has had a key always requires one.
keys = sa.Table(
    "keys",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("digest", sa.Text, nullable=False, unique=True),
    sa.Column("space", sa.Text, nullable=False),
    sa.Column("scopes", Json, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("revoked_at", sa.Double),
)

# One row, which every process's cache polls.
changes = sa.Table(
    "changes",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("revision", sa.BigInteger, nullable=False),
    sa.Column("recent", Json, nullable=False),  # The topics of the latest revisions.
)

# One row, which the readiness check rewrites.
probes = sa.Table(
    "probes",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("content", sa.LargeBinary, nullable=False),
)
