"""Chooses exact or float64 arithmetic for a run, and scales its numbers for the kernel."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from service.common import Floats, InvalidInputError
from service.features import Dataset, polynomial
from service.learning.config import MAX_EPOCHS, TrainingConfig
from service.learning.exact.decimals import (
    DIGIT_LIMIT,
    MAX_DECIMAL_PLACES,
    POWERS_OF_TEN,
    TOO_MANY_DIGITS,
    measure_values,
    scale_to_integers,
)

# Scores stay this far below the largest double, which leaves room to sum and square them.
_MAX_SCORE = 1e290


class ScaledDataset(NamedTuple):
    """A run's numbers in the kernel's units: integers if `is_exact`, else the encoder's output."""

    rows: Floats
    max_magnitude: float  # Of any feature, and of `unit`.
    initial_weights: Floats
    step: float
    is_exact: bool = False
    unit: float = 1.0  # The value of 1 in the scale of `rows`.
    weight_unit: float = 1.0  # The value of 1 in the scale of the weights.


def scale_dataset(
    dataset: Dataset, config: TrainingConfig, initial_weights: Floats, step: Fraction
) -> ScaledDataset:
    """Does not depend on `config.max_epochs`, so that raising it only extends a run."""
    max_input, input_places = measure_values(dataset.X.ravel())
    max_updates = MAX_EPOCHS * config.count_epoch_visits(len(dataset.X))
    if config.arithmetic != "float64" and not dataset.encoder.scaler:
        if input_places != TOO_MANY_DIGITS and (
            scaled := _scale_exactly(
                dataset, config, initial_weights, step, max_input, input_places, max_updates
            )
        ):
            return scaled
        if config.arithmetic == "exact":
            raise InvalidInputError(
                "The rows, `learning_rate` and initial weights have too many digits for exact "
                'arithmetic: a weight could exceed 15 digits. Round them, or use "auto" or '
                '"float64".',
                "/arithmetic",
            )
    return _scale_to_float64(dataset, initial_weights, float(step), max_input, max_updates)


def _scale_exactly(
    dataset: Dataset,
    config: TrainingConfig,
    weights: Floats,
    step: Fraction,
    max_input: float,
    input_places: int,
    max_updates: int,
) -> ScaledDataset | None:
    """None if a weight could exceed 15 digits."""
    degree = dataset.encoder.degree
    max_weight, initial_places = measure_values(weights.ravel())
    row_places = input_places * degree
    step_places = next(
        (count for count in range(MAX_DECIMAL_PLACES) if 10**count % step.denominator == 0),
        math.inf,
    )
    weight_places = max(row_places + step_places, initial_places)
    if initial_places == TOO_MANY_DIGITS or weight_places > MAX_DECIMAL_PLACES:
        return None
    unit, weight_unit = float(10**row_places), float(10**weight_places)
    scaled_step = float(step.numerator * 10 ** (weight_places - row_places) // step.denominator)
    max_magnitude = float(round(max(max_input, 1) * 10**input_places) ** degree)

    # An update follows a mistake, so it adds at most this much to the squared norm of all the
    # weights. A fixed bias lets a score be incorrect by that much more.
    growth = 2 * weights.shape[1] * (scaled_step * max_magnitude) ** 2
    if not config.fit_bias:
        growth += 4 * scaled_step * unit * float(np.abs(weights[:, -1]).max()) * weight_unit
    max_norm = max_weight * weight_unit * math.sqrt(weights.size) + math.sqrt(max_updates * growth)
    if max_norm >= DIGIT_LIMIT:
        return None
    # Products of integers are exact, where the encoder's products of decimals are rounded.
    rows = polynomial.expand_rows(
        scale_to_integers(dataset.X, input_places), degree, POWERS_OF_TEN[input_places]
    )
    return ScaledDataset(
        rows,
        max_magnitude,
        scale_to_integers(weights, int(weight_places)),
        scaled_step,
        True,
        unit,
        weight_unit,
    )


def _scale_to_float64(
    dataset: Dataset, weights: Floats, step: float, max_input: float, max_updates: int
) -> ScaledDataset:
    X, scaler, term_count = dataset.X, dataset.encoder.scaler, weights.shape[1]
    max_magnitude = bound = math.prod([max(max_input, 1.0)] * dataset.encoder.degree)
    if scaler:  # An inherited scaler can make z-scores larger than the inputs.
        max_magnitude = max(measure_values(dataset.matrix.ravel())[0], 1.0)
        bound, weights = max(bound, max_magnitude), scaler.to_standardized_weights(weights)
    if not max_updates * max(step, 1.0) * bound * bound * term_count < _MAX_SCORE:
        row, column = np.unravel_index(np.abs(X).argmax(), X.shape)
        raise InvalidInputError(
            f"The value {X[row, column]:g} can overflow a float64 score. Scale the rows down.",
            f"/X/{row}/{column}",
        )
    max_weight = measure_values(weights.ravel())[0]
    if not max_weight * bound * term_count < _MAX_SCORE:
        field = "initial_weights" if np.abs(weights[:, :-1]).max() == max_weight else "initial_bias"
        raise InvalidInputError(
            f"`{field}` magnitude {max_weight:g} can overflow a float64 score.", f"/{field}"
        )
    return ScaledDataset(dataset.matrix, max_magnitude, weights, step)
