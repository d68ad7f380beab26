"""The fitted mapping from input columns to features. It is stored with the model."""

from collections import Counter
from typing import NamedTuple, Self

from service.common import Floats, Indices, InvalidInputError, format_value
from service.features import polynomial
from service.features.scaler import Scaler


class Encoder(NamedTuple):
    column_count: int
    column_names: list[str] | None = None
    degree: int = 1
    scaler: Scaler | None = None  # Applied after the polynomial expansion.

    @classmethod
    def fit(cls, X: Floats, column_names: list[str] | None, degree: int, standardize: bool) -> Self:
        check_column_names(column_names, X.shape[1])
        scaler = Scaler.fit(polynomial.expand_rows(X, degree)) if standardize else None
        return cls(X.shape[1], column_names, degree, scaler)

    def transform(self, X: Floats) -> Floats:
        """The features that training sees."""
        features = self.expand_rows(X)
        return self.scaler.transform(features) if self.scaler else features

    def expand_rows(self, X: Floats) -> Floats:
        """The features before standardization, which are what a model's weights multiply."""
        return polynomial.expand_rows(X, self.degree)

    @property
    def feature_count(self) -> int:
        return polynomial.count_features(self.column_count, self.degree)

    @property
    def terms(self) -> Indices:
        return polynomial.list_terms(self.column_count, self.degree)

    @property
    def feature_names(self) -> list[str]:
        """Products are named like `a*b`, and unnamed columns by index."""
        names = self.column_names or [str(index) for index in range(self.column_count)]
        return [
            "*".join(names[index] for index in term if index != polynomial.CONSTANT)
            for term in self.terms.tolist()
        ]


def check_column_names(names: list[str] | None, column_count: int) -> None:
    if names is None:
        return
    if len(names) != column_count:
        detail = f"There are {len(names)} names for {column_count} columns."
    elif not all(names):
        detail = "A feature's name is empty."
    elif len(set(names)) < len(names):
        detail = f"{format_value(Counter(names).most_common(1)[0][0])} names more than one column."
    else:
        return
    raise InvalidInputError(detail, "/feature_names")
