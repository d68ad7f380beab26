"""A run's trace, and the replay that rebuilds any epoch or step from its nearest snapshot."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from service.common import Counts, Floats, Hashes
from service.learning import geometry, kernel, matrix, predictor
from service.learning.problem import Problem


class Cycle(NamedTuple):
    start_epoch: int  # The first epoch whose end weights recur; 0 for the initial weights.
    period: int


@dataclass
class Trace:
    """Covers the epochs that were computed. With a cycle, later epochs repeat them."""

    mistake_counts: Counts = field(default_factory=lambda: np.empty(0, np.int64))
    # Of each epoch's end weights. They detect cycles, and are dropped when the run ends.
    weight_hashes: Hashes = field(default_factory=lambda: np.empty(0, np.uint64))
    # The end weights of some epochs, in the kernel's units.
    snapshots: dict[int, Floats] = field(default_factory=dict)
    cycle: Cycle | None = None

    def find_equivalent_epoch(self, epoch: int) -> int:
        """The earliest epoch that is identical to `epoch`."""
        if self.cycle is None or epoch <= self.cycle.start_epoch:
            return epoch
        start, period = self.cycle
        return start + 1 + (epoch - start - 1) % period

    def count_updates(self, epoch_count: int) -> int:
        if self.cycle is None:
            return int(self.mistake_counts[:epoch_count].sum())
        start, period = self.cycle
        period_count, remainder = divmod(epoch_count - start, period)
        per_period = int(self.mistake_counts[start : start + period].sum())
        return int(self.mistake_counts[: start + remainder].sum()) + period_count * per_period


NO_HASHES, NO_WEIGHTS = np.empty(0, np.uint64), np.empty((0, 0, 0))  # Outputs that go unused.


@dataclass(frozen=True)
class Step:
    """One visit to a row. Scores and angles have one element per weight vector."""

    epoch: int
    visit: int  # Its index in the epoch.
    row: int
    features: Floats
    scores: Floats
    prediction: int
    updated: bool
    weights: Floats  # After the visit, for raw features.
    scores_after: Floats
    angles: Floats
    angles_after: Floats


class Replay:
    def __init__(self, problem: Problem, trace: Trace, epoch_count: int) -> None:
        self.problem, self.trace, self.epoch_count = problem, trace, epoch_count
        self._snapshots = {0: problem.scaled.initial_weights, **trace.snapshots}
        self._snapshot_epochs = sorted(self._snapshots)

    def compute_end_weights(self, epoch: int) -> Floats:
        """The weights at the end of `epoch`, in the kernel's units."""
        epoch = self.trace.find_equivalent_epoch(epoch)
        nearest = self._snapshot_epochs[bisect_right(self._snapshot_epochs, epoch) - 1]
        return self._run_epochs(self._snapshots[nearest], nearest, epoch - nearest, keep_all=False)

    def has_snapshots(self, first_epoch: int, count: int) -> bool:
        epochs = range(first_epoch, first_epoch + count)
        return all(self.trace.find_equivalent_epoch(epoch) in self._snapshots for epoch in epochs)

    def compute_history(self, first_epoch: int, count: int) -> tuple[Counts, Floats]:
        """Each epoch's mistake count, and its end weights for raw features."""
        epochs = [*map(self.trace.find_equivalent_epoch, range(first_epoch, first_epoch + count))]
        if self.has_snapshots(first_epoch, count):
            weights = np.array([self._snapshots[epoch] for epoch in epochs])
        else:
            weights = self._run_epochs(
                self.compute_end_weights(first_epoch - 1), first_epoch - 1, count, keep_all=True
            )
        weights = weights.reshape(count, *self.problem.initial_weights.shape)
        mistake_counts = self.trace.mistake_counts[np.array(epochs, np.int64) - 1]
        return mistake_counts, self.problem.unscale_weights(weights)

    def iter_steps(
        self,
        first_epoch: int = 1,
        first_visit: int = 0,
        last_epoch: int | None = None,
        updates_only: bool = False,
    ) -> Iterator[Step]:
        rule, visit_count = self.problem.rule, self.problem.visits_per_epoch
        last_epoch = min(last_epoch or self.epoch_count, self.epoch_count)
        if first_epoch > last_epoch:
            return
        state = self.problem.create_state(self.compute_end_weights(first_epoch - 1))
        for epoch in range(first_epoch, last_epoch + 1):
            kernel.shuffle_order(state.order, rule.seed, epoch)
            skipped = min(first_visit, visit_count) if epoch == first_epoch else 0
            visit, _ = kernel.run_visits(rule, state, 0, skipped, kernel.NO_LIMIT)
            while visit < visit_count:
                before = self.problem.unpad_weights(state.weights)
                end = visit_count if updates_only else visit + 1
                visit, update_count = kernel.run_visits(rule, state, visit, end, 1)
                if update_count or not updates_only:
                    after = self.problem.unpad_weights(state.weights) if update_count else before
                    yield self._build_step(
                        epoch, visit - 1, int(state.order[visit - 1]), before, after
                    )

    def _run_epochs(self, weights: Floats, after_epoch: int, count: int, keep_all: bool) -> Floats:
        """The end weights of each of the next `count` epochs, or of only the last."""
        state = self.problem.create_state(weights)
        history = np.empty((count, *state.weights.shape)) if keep_all else NO_WEIGHTS
        kernel.run_epochs(
            self.problem.rule, state, after_epoch, np.empty(count, np.int64), NO_HASHES, history
        )
        return self.problem.unpad_weights(history if keep_all else state.weights)

    def _build_step(self, epoch: int, visit: int, row: int, before: Floats, after: Floats) -> Step:
        # Stacked, so that each array operation runs once.
        stacked, count = before if after is before else np.concatenate((before, after)), len(before)
        scores, prediction = self._score_row(stacked, row)
        weights = self.problem.unscale_weights(stacked)
        features = self.problem.get_features(slice(row, row + 1))
        angles = geometry.compute_angles(scores[None], features, weights)[0]
        return Step(
            epoch=epoch,
            visit=visit,
            row=row,
            features=features[0],
            scores=scores[:count],
            prediction=prediction,
            updated=after is not before,
            weights=weights[-count:],
            scores_after=scores[-count:],
            angles=angles[:count],
            angles_after=angles[-count:],
        )

    def _score_row(self, stacked: Floats, row: int) -> tuple[Floats, int]:
        """Every vector's score, and the class that the vectors before the update predict."""
        scaled, count = self.problem.scaled, self.problem.vector_count
        features, tie_is_negative = scaled.rows[row], self.problem.config.tie == "negative"
        if not scaled.is_exact:
            dots = [matrix.compute_ordered_dot(vector, features) for vector in stacked]
            scores = dots + stacked[:, -1] + 0.0
            return scores, predictor.choose_class(scores[:count], tie_is_negative)
        integers = [*features.astype(np.int64).tolist(), int(scaled.unit)]
        totals = [math.sumprod(vector, integers) for vector in stacked.astype(np.int64).tolist()]
        scale = int(scaled.unit) * int(scaled.weight_unit)
        prediction = predictor.choose_exact_class(totals[:count], tie_is_negative)
        return np.array([total / scale for total in totals]), prediction
