"""Encoded training examples."""

from dataclasses import dataclass
from functools import cached_property

from service.common import Floats, Indices, Label
from service.features.encoder import Encoder


@dataclass(frozen=True)
class Dataset:
    """Nothing writes to its arrays, so any number of runs can share one."""

    encoder: Encoder
    X: Floats  # The input columns, as provided.
    targets: Indices  # Each row's index in `classes`.
    classes: list[Label]

    @cached_property
    def matrix(self) -> Floats:
        """The encoded rows in float64. Lazy, since exact arithmetic expands integers instead."""
        return self.encoder.transform(self.X)
