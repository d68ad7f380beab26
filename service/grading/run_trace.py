"""The record of a training run, with the values that a student's answer reports."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from service.common import Counts, Floats


class TraceDepth(NamedTuple):
    """How many of a run's first epochs and updates to record."""

    max_epochs: int
    max_updates: int


def flatten_vectors(vectors: Floats) -> Floats:
    """Concatenate per-class vectors: every class's weights, then every class's bias."""
    *outer_shape, vector_count, vector_size = vectors.shape
    weights = vectors[..., :-1].reshape(*outer_shape, vector_count * (vector_size - 1))
    return np.concatenate((weights, vectors[..., -1]), axis=-1)


@dataclass(frozen=True, eq=False)
class RunTrace:
    """Every vector has the layout of `flatten_vectors`: the weights, then the biases."""

    final_vector: Floats  # The one that the `keep` option selects.
    converged: bool
    epoch_count: int
    update_count: int
    visit_count: int
    mistake_counts: Counts  # One per recorded epoch.
    epoch_end_vectors: Floats  # One per recorded epoch.
    trajectory: Floats  # The initial vector, then the vector after each recorded update.
    update_visits: Counts  # Each recorded update's visit index, from 0 across all epochs.

    @property
    def status(self) -> str:
        return "converged" if self.converged else "oscillating"

    @property
    def _recorded_arrays(self) -> tuple[Counts, Floats, Floats, Counts]:
        return self.mistake_counts, self.epoch_end_vectors, self.trajectory, self.update_visits

    @property
    def element_count(self) -> int:
        return sum(array.size for array in self._recorded_arrays)

    @property
    def deduplication_key(self) -> tuple[object, ...]:
        return (
            self.converged,
            self.epoch_count,
            self.update_count,
            *(array.tobytes() for array in (self.final_vector, *self._recorded_arrays)),
        )

    def get_visit_vectors(self, visit_count: int) -> Floats:
        """Return the vector after each of the first `visit_count` visits."""
        return self.trajectory[self.update_visits.searchsorted(np.arange(visit_count), "right")]

    def truncate_to_epoch(self, epoch: int) -> Self:
        """Return this run as if it had stopped after `epoch`, which must be recorded."""
        update_count = int(self.mistake_counts[:epoch].sum())
        return replace(
            self,
            final_vector=self.epoch_end_vectors[epoch - 1],
            converged=False,
            epoch_count=epoch,
            visit_count=self.visit_count // self.epoch_count * epoch,
            update_count=update_count,
            mistake_counts=self.mistake_counts[:epoch],
            epoch_end_vectors=self.epoch_end_vectors[:epoch],
            trajectory=self.trajectory[: update_count + 1],
            update_visits=self.update_visits[:update_count],
        )

    def rotate_vectors(self, shift: int) -> Self:
        """Return this run with every vector's elements shifted cyclically, as by `np.roll`."""
        columns = (np.arange(len(self.final_vector)) - shift) % len(self.final_vector)
        return replace(
            self,
            final_vector=self.final_vector[columns],
            epoch_end_vectors=self.epoch_end_vectors.take(columns, axis=1),
            trajectory=self.trajectory.take(columns, axis=1),
        )
