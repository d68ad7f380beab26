"""Classification metrics."""

import math

import numpy as np

from service.common import Counts, Indices
from service.learning import Model, Problem, kernel, matrix
from service.learning.exact.decimals import measure_values


def compute_confusion_matrix(targets: Indices, predictions: Indices, class_count: int) -> Counts:
    """One row per true class, and one column per predicted class."""
    counts = np.bincount(targets * class_count + predictions, minlength=class_count**2)
    return counts.reshape(class_count, class_count)


def count_training_errors(problem: Problem, model: Model) -> int:
    """The rows that `model.predict` misclassifies, counted with the faster training kernel."""
    rule, weights = problem.rule, model.weights
    if model.exact_weights:
        weights = model.exact_weights.high
        if np.abs(weights).max() * math.sqrt(weights.shape[1]) >= 2**53:  # A very long average.
            return int((model.predict(problem.dataset.X)[0] != problem.dataset.targets).sum())
    elif problem.encoder.scaler:
        rule = rule._replace(
            rows=problem.features,
            max_magnitude=max(measure_values(problem.features.ravel())[0], 1.0),
        )
    return kernel.count_errors(rule, matrix.pad_weights(weights), kernel.NO_LIMIT)
