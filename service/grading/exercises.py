"""Generates a small problem, solvable by hand, from a seed.

An exercise is regenerated when it is graded, so the output for a seed must never change.
It depends on every constant in this module and on the order of the random draws.
"""

import hashlib
from dataclasses import dataclass
from itertools import count
from operator import mul
from typing import Literal

import numpy as np

from service.common import Limits
from service.features import Dataset, Encoder
from service.grading.compute_budget import ComputeBudget
from service.grading.run_trace import TraceDepth
from service.grading.simulator import CORRECT_RULE, RuleVariant, Simulator
from service.learning import Problem, TrainingConfig

ExerciseKind = Literal["separable", "inseparable"]
MIN_ROWS, MAX_ROWS, MAX_FEATURES = 4, 20, 6
_MAX_EPOCHS = 5  # The same for both kinds, so that `max_epochs` does not reveal the status.
# Frozen, and therefore separate from the list in `bug_patterns`, which may grow.
_BUG_PATTERNS = (
    ("tie_rule", RuleVariant(tie="negative")),
    ("tie_rule", RuleVariant(tie="mistake")),
    ("no_update_on_tie", RuleVariant(tie="correct")),
    ("zero_one_labels", RuleVariant("mistake", ("always", "on_mistake"), signs=(0, 1))),
    ("zero_one_labels", RuleVariant("mistake", ("never", "on_mistake"))),
    ("flipped_sign", RuleVariant(signs=(1, -1))),
    ("flipped_sign", RuleVariant(weight_factor=-1)),
    ("one_sided", RuleVariant(triggers=("on_mistake", "never"))),
    ("bias_frozen", RuleVariant(bias_factor=0)),
    ("bias_sign", RuleVariant(bias_factor=-1)),
    ("bias_per_feature", RuleVariant(bias_per_feature=True)),
    ("stale_scores", RuleVariant(stale_scores=True)),
    ("step_size", RuleVariant(weight_factor=2, bias_factor=2)),
)
# These must differ only from the correct run: unique vectors would leave few four-row exercises.
_RESTART_VARIANTS = RuleVariant(restarts="capped"), RuleVariant(restarts="uncapped")


@dataclass(slots=True)
class Exercise:
    X: list[list[int]]
    y: list[int]
    max_epochs: int = _MAX_EPOCHS


class _HashRandom:
    """A random generator over the bytes of SHA-256("0:seed"), SHA-256("1:seed"), and so on."""

    def __init__(self, seed: str) -> None:
        digests = (hashlib.sha256(f"{counter}:{seed}".encode()).digest() for counter in count())
        self._bytes = (byte for digest in digests for byte in digest)

    def draw_integer(self, stop: int) -> int:
        return next(self._bytes) % stop

    def draw_vector(self, size: int, max_magnitude: int) -> list[int]:
        return [self.draw_integer(2 * max_magnitude + 1) - max_magnitude for _ in range(size)]


def _draw_candidate(
    rng: _HashRandom, kind: ExerciseKind, row_count: int, feature_count: int
) -> Exercise | None:
    """Draw distinct rows of both classes that are of `kind` by construction; None on failure."""
    max_magnitude = max(4, row_count) if feature_count == 1 else 4
    *weights, bias = rng.draw_vector(feature_count + 1, 3)
    labels: dict[tuple[int, ...], int] = {}
    if kind == "inseparable":
        # No hyperplane separates the midpoint of a segment from both of its endpoints.
        midpoint, offset = rng.draw_vector(feature_count, 2), rng.draw_vector(feature_count, 2)
        endpoint_class = rng.draw_integer(2)
        for side in (-1, 0, 1):
            point = tuple(m + side * o for m, o in zip(midpoint, offset, strict=True))
            labels[point] = 1 if abs(side) == endpoint_class else -1
        if len(labels) < 3:
            return None
    for _ in range(8 * row_count):
        if len(labels) < row_count:
            point = tuple(rng.draw_vector(feature_count, max_magnitude))
            if score := sum(map(mul, weights, point, strict=True)) + bias:
                labels.setdefault(point, 1 if score > 0 else -1)
    if len(labels) < row_count or len(set(labels.values())) < 2:
        return None
    points = list(labels)
    X = [points.pop(rng.draw_integer(len(points))) for _ in range(row_count)]
    return Exercise([list(point) for point in X], [labels[point] for point in X])


def _is_diagnostic(candidate: Exercise, kind: ExerciseKind) -> bool:
    """Whether it takes several epochs, and the rule and each bug end on distinct vectors."""
    dataset = Dataset(
        Encoder(len(candidate.X[0])),
        np.array(candidate.X, float),
        np.array([label > 0 for label in candidate.y], np.int32),
        [-1, 1],
    )
    problem = Problem.from_dataset(dataset, TrainingConfig(max_epochs=_MAX_EPOCHS))
    simulate = Simulator(problem, TraceDepth(_MAX_EPOCHS, 0), ComputeBudget(Limits())).run_integers
    run = simulate(CORRECT_RULE)
    expected = run.final_vector
    if kind == "separable" and (run.epoch_count < 3 or run.mistake_counts[-1]):
        return False
    if not (expected[:-1].any() and expected[-1]):  # The initial zeros must earn no points.
        return False
    if any(np.array_equal(simulate(v).final_vector, expected) for v in _RESTART_VARIANTS):
        return False
    outcomes = [
        ("correct", expected),
        *(("stopped_early", v) for v in run.epoch_end_vectors[run.mistake_counts > 0][:-1]),
        *(("bias_position", np.roll(expected, shift)) for shift in (1, -1)),
        *(
            (name, simulate(variant).final_vector)
            for name, variant in _BUG_PATTERNS
            if problem.feature_count > 1 or not variant.bias_per_feature
        ),
    ]
    distinct_outcomes = {(name, tuple(vector.tolist())) for name, vector in outcomes}
    return len(distinct_outcomes) == len({vector for _, vector in distinct_outcomes})


def generate_exercise(
    seed: str, kind: ExerciseKind, row_count: int, feature_count: int
) -> Exercise:
    rng = _HashRandom(f"{kind}:{row_count}:{feature_count}:{seed}")
    while True:
        candidate = _draw_candidate(rng, kind, row_count, feature_count)
        if candidate and _is_diagnostic(candidate, kind):
            return candidate
