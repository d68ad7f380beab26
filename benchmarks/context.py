"""The parameters of a section: the seed, the number of rounds and a working directory."""

import statistics
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np


@dataclass(frozen=True)
class BenchmarkContext:
    seed: int
    quick: bool
    sonar_path: Path | None
    directory: Path

    @property
    def round_count(self) -> int:
        return 2 if self.quick else 5

    @property
    def slow_round_count(self) -> int:
        """The number of rounds for measurements that take seconds each."""
        return 1 if self.quick else 3

    @property
    def load_seconds(self) -> int:
        return 1 if self.quick else 2

    def create_rng(self, stream_name: str) -> np.random.Generator:
        """Return an independent stream, so a section's inputs don't depend on `--only`."""
        return np.random.default_rng([self.seed, *stream_name.encode()])

    def run_interleaved[K, T](
        self, measurements: Mapping[K, Callable[[], T]], round_count: int | None = None
    ) -> dict[K, list[T]]:
        """Run each measurement once per round, rotating the order so drift affects all equally."""
        keys = list(measurements)
        results: dict[K, list[T]] = {key: [] for key in keys}
        for round_index in range(round_count or self.round_count):
            offset = round_index % len(keys)
            for key in keys[offset:] + keys[:offset]:
                results[key].append(measurements[key]())
        return results

    def measure_medians[K](
        self, measurements: Mapping[K, Callable[[], float]], round_count: int | None = None
    ) -> dict[K, float]:
        results = self.run_interleaved(measurements, round_count)
        return {key: statistics.median(values) for key, values in results.items()}
