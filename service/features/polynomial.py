"""Polynomial expansion: the products of a row's columns, up to a degree."""

import math
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from service.common import Floats, Indices
from service.jit import compile_kernel, jit_inline

CONSTANT = -1  # In place of a column index: the factor 1.


def count_features(column_count: int, degree: int) -> int:
    return math.comb(column_count + degree, degree) - 1


@lru_cache(maxsize=32)
def list_terms(column_count: int, degree: int) -> Indices:
    """The column indices that each feature multiplies: a, b, then a², ab, b², and so on.

    Shorter products are padded with `CONSTANT`, so that as scaled integers all share one unit.
    """
    return np.array(
        [
            factors + (CONSTANT,) * (degree - size)
            for size in range(1, degree + 1)
            for factors in combinations_with_replacement(range(column_count), size)
        ],
        dtype=np.int32,
    )


@jit_inline
def expand_row(row: Floats, terms: Indices, unit: float, out: Floats) -> None:
    for feature in range(len(terms)):
        product = 1.0
        for factor in range(terms.shape[1]):
            column = terms[feature, factor]
            product *= unit if column == CONSTANT else row[column]
        out[feature] = product


@compile_kernel
def _expand_each_row(rows: Floats, terms: Indices, unit: float, out: Floats) -> None:
    for i in range(len(rows)):
        expand_row(rows[i], terms, unit, out[i])


def expand_rows(rows: Floats, degree: int, unit: float = 1.0) -> Floats:
    """`unit` is the value of 1 in the scale of `rows`. Degree 1 returns `rows` without a copy."""
    if degree == 1:
        return rows
    terms = list_terms(rows.shape[1], degree)
    out = np.empty((len(rows), len(terms)))
    _expand_each_row(rows, terms, unit, out)
    return out
