"""Seeded synthetic data sets, and their encodings as request bodies."""

import io
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from service.tables.csv_writer import write_csv

DECIMAL_PLACES = 6  # For rows that are sent as text.


class Dataset(NamedTuple):
    X: NDArray[np.float64]
    y: NDArray[np.int64]

    def round_features(self, decimal_places: int = DECIMAL_PLACES) -> Dataset:
        return Dataset(self.X.round(decimal_places), self.y)

    def to_npz(self) -> bytes:
        buffer = io.BytesIO()
        np.savez(buffer, X=self.X, y=self.y)
        return buffer.getvalue()

    def to_csv(self, include_labels: bool = True) -> bytes:
        header = [f"x{index}" for index in range(self.X.shape[1])]
        if not include_labels:
            return write_csv(header, (row.tolist() for row in self.X))
        rows = ([*row.tolist(), label] for row, label in zip(self.X, self.y.tolist(), strict=True))
        return write_csv([*header, "label"], rows)


XOR = Dataset(np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0]))
AND = Dataset(XOR.X, np.array([0, 0, 0, 1]))


def build_binary_dataset(X: NDArray[np.float64], labels: NDArray[np.generic]) -> Dataset:
    """Make the first row's class the positive one, because mlpack breaks ties toward it."""
    return Dataset(X, (labels == labels[0]).astype(np.int64))


def _assign_labels(rng: Generator, X: NDArray[np.float64], flip_probability: float) -> Dataset:
    scores = (X - X.mean(axis=0)) @ rng.normal(size=X.shape[1])
    y = (scores > 0.25 * scores.std()) ^ (rng.random(len(X)) < flip_probability)
    return build_binary_dataset(X, y)


def generate_separable(rng: Generator, row_count: int, feature_count: int) -> Dataset:
    """Return normally distributed rows, labelled by a random hyperplane with no margin."""
    return _assign_labels(rng, rng.normal(size=(row_count, feature_count)), flip_probability=0)


def generate_noisy(rng: Generator, row_count: int, feature_count: int) -> Dataset:
    """Like `generate_separable`, with 5% of the labels flipped."""
    return _assign_labels(rng, rng.normal(size=(row_count, feature_count)), flip_probability=0.05)


def generate_pixels(rng: Generator, row_count: int, feature_count: int) -> Dataset:
    """Return integers from 0 to 255, 80% of them 0, with noisy labels."""
    shape = row_count, feature_count
    X = rng.integers(1, 256, shape) * (rng.random(shape) < 0.2)
    return _assign_labels(rng, X.astype(np.float64), flip_probability=0.05)


def generate_ten_classes(rng: Generator, row_count: int, feature_count: int) -> Dataset:
    """Return classes numbered in order of first appearance, as mlpack numbers them."""
    X = rng.normal(size=(row_count, feature_count))
    y = (X @ rng.normal(size=(feature_count, 10)) + rng.normal(size=(row_count, 10))).argmax(axis=1)
    first_indices = np.unique(y, return_index=True)[1]
    return Dataset(X, first_indices.argsort().argsort()[y])
