"""A trained or imported model: everything that prediction needs."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from service.common import Floats, Indices, InvalidInputError, Label
from service.features import Encoder
from service.learning import predictor
from service.learning.config import Tie
from service.learning.exact.decimals import expand_to_fractions
from service.learning.exact.weights import ExactWeights

_NO_EXACT_WEIGHTS = np.empty((0, 0)), np.empty((0, 0)), np.empty(0)


@dataclass(frozen=True)
class Model:
    encoder: Encoder
    # One vector per row, with its bias last. The encoder's scaler is already folded in.
    weights: Floats
    exact_weights: ExactWeights | None  # None under float64 arithmetic.
    classes: list[Label]
    tie: Tie

    def predict(self, X: Floats) -> tuple[Indices, Floats]:
        """Each row's class index and scores, which never depend on the other rows."""
        scores = np.empty((len(X), len(self.weights)))
        indices = np.empty(len(X), np.int32)
        scratch = np.empty((2, self.weights.shape[1]))
        exact = self.exact_weights or _NO_EXACT_WEIGHTS
        constants = (self.weights, *(exact), self.encoder.terms, self.tie == "negative")
        if predictor.predict_rows(X, *constants, scratch, scores, indices):
            for row in np.flatnonzero(indices == predictor.OVERFLOW):
                raise InvalidInputError(
                    "This row's score overflows float64. Scale its values down.", f"/X/{row}"
                )
            for row in np.flatnonzero(indices == predictor.UNDECIDED):
                indices[row], scores[row] = self._predict_with_fractions(X[row])
        return indices, scores

    def decode_labels(self, indices: Indices) -> list[Label]:
        return self._class_array.take(indices).tolist()

    @cached_property
    def max_label_length(self) -> int:
        return max(len(str(label)) for label in self.classes)

    @cached_property
    def _class_array(self) -> NDArray[np.object_]:
        return np.array(self.classes, dtype=object)

    @cached_property
    def _numerators(self) -> list[list[int]]:
        assert self.exact_weights
        return self.exact_weights.list_numerators()

    def _predict_with_fractions(self, row: Floats) -> tuple[int, list[float]]:
        """Decides the rare row that doubles cannot: a near tie between classes or with zero."""
        assert self.exact_weights
        features = expand_to_fractions(row, self.encoder.terms)
        scale = math.lcm(*(value.denominator for value in features))
        integers = [value.numerator * (scale // value.denominator) for value in features]
        totals = [math.sumprod(vector, integers) for vector in self._numerators]
        scores = [total / (self.exact_weights.denominator * scale) for total in totals]
        return predictor.choose_exact_class(totals, self.tie == "negative"), scores
