"""Angles and distances, for the vectors (b, w) and (1, x)."""

import numpy as np

from service.common import Floats


def _compute_norms(vectors: Floats) -> Floats:
    return np.hypot.reduce(vectors, axis=-1, initial=0.0)  # No square can overflow or underflow.


@np.errstate(invalid="ignore", divide="ignore")
def compute_angles(scores: Floats, features: Floats, weights: Floats) -> Floats:
    """In degrees, between each row and each weight vector. NaN for a zero vector."""
    cosines = scores / np.hypot(_compute_norms(features), 1.0)[:, None] / _compute_norms(weights)
    return np.degrees(np.arccos((cosines).clip(-1, 1)))


@np.errstate(all="ignore")
def compute_distances(scores: Floats, weights: Floats) -> Floats:
    """Signed, from each row to each boundary. Not finite where zero weights define none."""
    return scores / _compute_norms(weights[:, :-1])
