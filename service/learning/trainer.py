"""Trains a problem. A run can stop after any epoch and resume, in any process, to the same bits."""

import math
import time
from copy import deepcopy
from typing import Any, NamedTuple, Self

import numpy as np

from service.common import Counts, Floats
from service.learning import kernel
from service.learning.exact import double_double
from service.learning.exact.weights import ExactWeights
from service.learning.model import Model
from service.learning.problem import Problem
from service.learning.replay import NO_HASHES, NO_WEIGHTS, Cycle, Replay, Trace

# Multiplications in one call of the kernel: a few milliseconds.
_OPERATIONS_PER_CHUNK = 20_000_000
# After this many snapshots their spacing widens, so that they grow as the log of the epochs.
_DENSE_SNAPSHOT_COUNT = 256
# Each key of a stored checkpoint, and its field of `TrainerState`.
_CHECKPOINT_FIELDS = {
    "weights": "weights",
    "best": "best_weights",
    "fewest_errors": "min_error_count",
    "sum_high": "sum_high",
    "sum_low": "sum_low",
    "row_updates": "row_updates",
}


class TrainingResult(NamedTuple):
    model: Model  # With the weights that `keep` selects.
    last_weights: Floats  # In the kernel's units.
    converged: bool
    epoch_count: int
    update_count: int
    cycle: Cycle | None
    row_updates: Counts | None


class Trainer:
    def __init__(self, problem: Problem, count_row_updates: bool = False) -> None:
        self.problem, self.trace, self.epoch = problem, Trace(), 0
        state = problem.create_state(problem.scaled.initial_weights, count_row_updates)
        shape = state.weights.shape
        if problem.config.keep == "best":
            state = state._replace(best_weights=np.zeros(shape))
        if problem.config.keep == "average":
            state = state._replace(sum_high=np.zeros(shape), sum_low=np.zeros(shape))
        self._state = state
        self._initial_hash = kernel.hash_weights(state.weights)
        # The trace's arrays are views of these buffers, which grow by doubling.
        self._mistake_counts, self._hashes = self.trace.mistake_counts, self.trace.weight_hashes

    def get_checkpoint(self) -> dict[str, Any]:
        """With the trace, all that `from_checkpoint` needs."""
        return {key: getattr(self._state, name) for key, name in _CHECKPOINT_FIELDS.items()}

    @classmethod
    def from_checkpoint(cls, problem: Problem, checkpoint: dict[str, Any], trace: Trace) -> Self:
        trainer = cls(problem, count_row_updates=len(checkpoint["row_updates"]) > 0)
        for key, array in trainer.get_checkpoint().items():
            array[...] = checkpoint[key]
        trainer.trace, trainer.epoch = trace, len(trace.mistake_counts)
        trainer._mistake_counts, trainer._hashes = trace.mistake_counts, trace.weight_hashes
        trainer._detect_cycle()
        return trainer

    @property
    def _has_clean_epoch(self) -> bool:
        return self.epoch > 0 and self._mistake_counts[self.epoch - 1] == 0

    @property
    def _remaining_epochs(self) -> int:
        """Those left to compute. Complete periods of a cycle are skipped."""
        remaining, cycle = self.problem.config.max_epochs - self.epoch, self.trace.cycle
        return remaining % cycle.period if cycle else remaining

    @property
    def is_finished(self) -> bool:
        return self._has_clean_epoch or self._remaining_epochs == 0

    def train(self, seconds: float = math.inf) -> bool:
        """Trains for about `seconds`, and for at least one epoch. Returns `is_finished`."""
        deadline = time.perf_counter() + seconds
        while not self.is_finished:
            self._run_chunk()
            if time.perf_counter() >= deadline:
                return self.is_finished
        return True

    def _run_chunk(self) -> None:
        """Chunk boundaries depend only on the problem, never on the clock."""
        problem, trace, start = self.problem, self.trace, self.epoch
        chunk_size = max(1, _OPERATIONS_PER_CHUNK // problem.operations_per_epoch)
        # Early chunks are short, so that an early cycle is detected promptly.
        end = start + min(self._remaining_epochs, chunk_size - start % chunk_size, max(32, start))
        if end > len(self._mistake_counts):
            extra = max(end, 2 * start) - start
            self._mistake_counts = np.concatenate((trace.mistake_counts, np.empty(extra, np.int64)))
            self._hashes = np.concatenate((trace.weight_hashes, np.empty(extra, np.uint64)))
        self.epoch += kernel.run_epochs(
            problem.rule,
            self._state,
            start,
            self._mistake_counts[start:end],
            self._hashes[start:end],
            NO_WEIGHTS,
        )
        trace.mistake_counts = self._mistake_counts[: self.epoch]
        trace.weight_hashes = self._hashes[: self.epoch]
        gap = self.epoch - next(reversed(trace.snapshots), 0)
        if self.epoch % chunk_size == 0 and gap >= self.epoch // _DENSE_SNAPSHOT_COUNT:
            trace.snapshots[self.epoch] = self.problem.unpad_weights(self._state.weights)
        self._detect_cycle()

    def _detect_cycle(self) -> None:
        """A run with a fixed order is in a cycle exactly when its latest weights have recurred."""
        is_shuffled = self.problem.rule.seed != kernel.FIXED_ORDER
        if is_shuffled or self.trace.cycle or self._has_clean_epoch or self.epoch == 0:
            return
        hashes = self.trace.weight_hashes
        if hashes[-1] != self._initial_hash and hashes[-1] not in hashes[:-1]:
            return
        hashes = np.concatenate((np.array([self._initial_hash], np.uint64), hashes))
        period = self.epoch - int(np.flatnonzero(hashes[:-1] == hashes[-1])[-1])
        start = int(np.argmax(hashes[:-period] == hashes[period:]))
        replay = Replay(self.problem, self.trace, self.epoch)
        if (replay.compute_end_weights(start) == replay.compute_end_weights(start + period)).all():
            self.trace.cycle = Cycle(start, period)

    def get_result(self) -> TrainingResult:
        assert self.is_finished
        epoch_count = self.epoch if self._has_clean_epoch else self.problem.config.max_epochs
        state = self._advance_through_cycle(epoch_count)
        last_weights = self.problem.unpad_weights(state.weights)
        return TrainingResult(
            model=self._build_model(state, last_weights, epoch_count),
            last_weights=last_weights,
            converged=bool(self._has_clean_epoch) or not self._has_mistake(last_weights),
            epoch_count=epoch_count,
            update_count=self.trace.count_updates(epoch_count),
            cycle=self.trace.cycle,
            row_updates=state.row_updates if len(state.row_updates) else None,
        )

    def _build_model(self, state: kernel.TrainerState, last: Floats, epoch_count: int) -> Model:
        problem, scaled = self.problem, self.problem.scaled
        if problem.config.keep == "average":
            high, low = map(self.problem.unpad_weights, (state.sum_high, state.sum_low))
            visit_count = epoch_count * problem.visits_per_epoch
            exact = ExactWeights(high, low, np.array([visit_count, scaled.weight_unit]))
            mean = exact.to_floats()
            weights = mean if scaled.is_exact else problem.unscale_weights(mean)
        else:
            kept = (
                self.problem.unpad_weights(state.best_weights) if len(state.best_weights) else last
            )
            exact = ExactWeights(kept, np.zeros_like(kept), np.array([scaled.weight_unit]))
            weights = problem.unscale_weights(kept)
        classes, tie = problem.dataset.classes, problem.config.tie
        return Model(problem.encoder, weights, exact if scaled.is_exact else None, classes, tie)

    def _has_mistake(self, weights: Floats) -> bool:
        state = self.problem.create_state(weights)
        return kernel.run_visits(self.problem.rule, state, 0, len(state.order), 1)[1] > 0

    def _advance_through_cycle(self, epoch_count: int) -> kernel.TrainerState:
        """Each skipped period leaves the weights unchanged, and adds the same to every total."""
        state, cycle = self._state, self.trace.cycle
        if cycle is None or not (len(state.sum_high) or len(state.row_updates)):
            return state
        period_count = (epoch_count - self.epoch) // cycle.period
        delta = deepcopy(state)
        delta.sum_high[...] = delta.sum_low[...] = delta.row_updates[...] = 0
        kernel.run_epochs(
            self.problem.rule,
            delta,
            self.epoch,
            np.empty(cycle.period, np.int64),
            NO_HASHES,
            NO_WEIGHTS,
        )
        high, low = state.sum_high.copy(), state.sum_low.copy()
        for part in (delta.sum_high, delta.sum_low):
            double_double.accumulate_products(
                high.ravel(), low.ravel(), float(period_count), part.ravel()
            )
        return state._replace(
            sum_high=high,
            sum_low=low,
            row_updates=state.row_updates + period_count * delta.row_updates,
        )
