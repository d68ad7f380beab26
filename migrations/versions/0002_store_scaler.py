"""Stores each standardized model's scaler, refitted from its training rows."""

import json
import math
from functools import reduce
from itertools import combinations_with_replacement

import numpy as np
import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def fit_scaler(X: np.ndarray, degree: int) -> bytes:
    """The bits that rule version 1 computes. `cumsum` adds in row order, as its kernel does."""
    means, scales = [], []
    for size in range(1, degree + 1):
        for factors in combinations_with_replacement(X.T, size):
            feature = reduce(np.multiply, factors)
            mean = feature[0] + (0.0 + np.cumsum(feature - feature[0])[-1]) / len(X)
            deviation = math.sqrt(np.cumsum((feature - mean) * (feature - mean))[-1] / len(X))
            means.append(mean)
            scales.append(deviation if deviation > 0 else 1.0)
    return np.array([means, scales], "<f8").tobytes()


def upgrade() -> None:
    op.add_column("models", sa.Column("scaler", sa.LargeBinary(), nullable=True))
    connection = op.get_bind()
    # Options are compact JSON, in which a quote inside a string is escaped.
    standardized = sa.text("SELECT id, inputs FROM models WHERE options LIKE :pattern")
    # Part 0 holds the labels. A standardized run is float64, so its rows are stored as doubles.
    rows = sa.text("SELECT content FROM training_rows WHERE model_id=:id AND part>0 ORDER BY part")
    update = sa.text("UPDATE models SET scaler=:scaler WHERE id=:id")
    for model in connection.execute(standardized, {"pattern": '%,"standardize":true%'}).all():
        inputs = json.loads(model.inputs)
        content = b"".join(connection.scalars(rows, {"id": model.id}))
        X = np.frombuffer(content, "<f8").reshape(-1, inputs["columns"])
        connection.execute(update, {"scaler": fit_scaler(X, inputs["degree"]), "id": model.id})
