"""The input of one run: a dataset, a config and initial weights."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

import numpy as np

from service.common import Counts, Floats, InvalidInputError, Label, Limits
from service.features import Dataset, Encoder, labels, polynomial
from service.learning import kernel, matrix
from service.learning.arithmetic import ScaledDataset, scale_dataset
from service.learning.config import TrainingConfig, TrainingOptions
from service.learning.exact.decimals import to_fraction
from service.learning.model import Model
from service.learning.weights import count_vectors, parse_weights
from service.tables import Table

_TIE_SIGNS = {"positive": 1.0, "negative": -1.0, "mistake": 0.0}
_NO_FLOATS, _NO_COUNTS = np.empty((0, 0)), np.empty((0, 0), np.int64)


@dataclass(frozen=True)
class Problem:
    dataset: Dataset
    config: TrainingConfig
    initial_weights: Floats  # For raw features, like a model's.
    # `from_dataset` derives the rest.
    step: Fraction
    scaled: ScaledDataset
    rule: kernel.Rule
    vector_count: int
    feature_count: int
    visits_per_epoch: int

    @classmethod
    def from_dataset(
        cls, dataset: Dataset, config: TrainingConfig, initial_weights: Floats | None = None
    ) -> Self:
        """Assumes consistent arguments. `build_problem` validates a request's."""
        vector_count, feature_count = count_vectors(dataset.classes), dataset.encoder.feature_count
        if initial_weights is None:
            initial_weights = np.zeros((vector_count, feature_count + 1))
        step = to_fraction(config.learning_rate)
        if config.update == "error":
            negative, positive = (to_fraction(float(label)) for label in dataset.classes)
            step *= abs(positive - negative)
        scaled = scale_dataset(dataset, config, initial_weights, step)
        rule = kernel.Rule(
            rows=scaled.rows,
            targets=dataset.targets,
            unit=scaled.unit,
            max_magnitude=scaled.max_magnitude,
            step=scaled.step,
            bias_step=scaled.step * scaled.unit if config.fit_bias else 0.0,
            tie_sign=_TIE_SIGNS[config.tie],
            seed=config.seed if config.order == "shuffle" else kernel.FIXED_ORDER,
            is_exact=scaled.is_exact,
            is_argmax=config.multiclass == "argmax" and vector_count > 1,
        )
        return cls(
            dataset,
            config,
            initial_weights,
            step,
            scaled,
            rule,
            vector_count,
            feature_count,
            config.count_epoch_visits(len(dataset.X)),
        )

    @property
    def encoder(self) -> Encoder:
        return self.dataset.encoder

    @property
    def row_count(self) -> int:
        return len(self.dataset.X)

    @property
    def is_one_vs_rest(self) -> bool:
        return self.vector_count > 1 and not self.rule.is_argmax

    @property
    def operations_per_epoch(self) -> int:
        """Multiplications, with the fixed cost of a row counted as eight."""
        return self.visits_per_epoch * self.vector_count * (self.feature_count + 8)

    @cached_property
    def features(self) -> Floats:
        return self.get_features(slice(None))

    def get_features(self, index: Counts | slice) -> Floats:
        """The selected rows, as the raw features that a model's weights multiply."""
        if self.scaled.is_exact and self.encoder.degree > 1:
            return self.scaled.rows[index] / self.scaled.unit
        return self.encoder.expand_rows(self.dataset.X[index])

    def unpad_weights(self, padded: Floats) -> Floats:
        return np.concatenate((padded[..., : self.feature_count], padded[..., -1:]), axis=-1)

    def unscale_weights(self, weights: Floats) -> Floats:
        """Converts weights from the kernel's units to those of raw features."""
        scaler = self.encoder.scaler
        return scaler.to_raw_weights(weights) if scaler else weights / self.scaled.weight_unit + 0.0

    def create_state(self, weights: Floats, count_row_updates: bool = False) -> kernel.TrainerState:
        """A state at `weights`, in the kernel's units, with no best weights and no average."""
        order = self.config.order if isinstance(self.config.order, list) else None
        shape = self.vector_count, self.row_count
        return kernel.TrainerState(
            weights=matrix.pad_weights(weights),
            order=np.array(order, np.int32) if order else np.arange(shape[1], dtype=np.int32),
            best_weights=_NO_FLOATS,
            min_error_count=np.array([kernel.NO_LIMIT]),
            sum_high=_NO_FLOATS,
            sum_low=_NO_FLOATS,
            summed_visits=np.zeros(self.vector_count, np.int64),
            row_updates=np.zeros(shape, np.int64) if count_row_updates else _NO_COUNTS,
        )


def build_problem(
    table: Table, options: TrainingOptions, limits: Limits, initial_model: Model | None = None
) -> Problem:
    """Raises `InvalidInputError`, naming the field, unless the arguments are consistent.

    `initial_model` supplies the initial weights and the fitted scaler.
    """
    assert table.y is not None
    row_count, column_count = table.X.shape
    feature_count = polynomial.count_features(column_count, options.degree)
    limits.check_shape(row_count, feature_count, "/degree" if options.degree > 1 else "/X")
    if options.classes:
        labels.check_classes(options.classes, limits)
    classes, targets = labels.encode_labels(table.y, row_count, options.classes, limits)
    if isinstance(options.order, list):
        _check_order(options.order, row_count, limits)
    _check_combination(options, classes, "initial_model" if initial_model else "standardize")

    names = options.feature_names or table.column_names
    fits_scaler = options.standardize and not initial_model
    encoder = Encoder.fit(table.X, names, options.degree, fits_scaler)
    if initial_model:
        encoder = encoder._replace(scaler=initial_model.encoder.scaler)
        weights = initial_model.weights
    else:
        weights = parse_weights(
            options.initial_weights,
            options.initial_bias,
            count_vectors(classes),
            feature_count,
            "initial_",
        )
    problem = Problem.from_dataset(
        Dataset(encoder, table.X, targets, classes), options.to_config(), weights
    )
    limits.check_limit("max_request_work", problem.operations_per_epoch, "/X")
    limits.check_limit("max_work", problem.operations_per_epoch * options.max_epochs, "/max_epochs")
    return problem


def _check_order(order: list[int], row_count: int, limits: Limits) -> None:
    limits.check_limit("max_rows", len(order), "/order")
    for index, row in enumerate(order):
        if not 0 <= row < row_count:
            raise InvalidInputError(
                f"Row indices run from 0 to {row_count - 1}.", f"/order/{index}"
            )
    if missing := set(range(row_count)).difference(order):
        raise InvalidInputError(f"Row {min(missing)} is never visited. List every row.", "/order")


def _check_combination(options: TrainingOptions, classes: list[Label], scaler_field: str) -> None:
    """`scaler_field` is the field that would turn standardization on."""

    def build_error(field: str, other: str, reason: str) -> InvalidInputError:
        return InvalidInputError(f"`{field}` does not combine with {other}: {reason}.", f"/{field}")

    if options.standardize:
        if options.initial_weights is not None or np.any(options.initial_bias):
            raise build_error(
                "standardize",
                "`initial_weights` or `initial_bias`",
                "they could mean raw inputs or z-scores",
            )
        if not options.fit_bias:
            raise build_error(scaler_field, "`fit_bias=false`", "standardized rows need a bias")
        if options.arithmetic == "exact":
            raise build_error(scaler_field, '`arithmetic="exact"`', "z-scores are not decimals")
    if options.update == "error" and (len(classes) > 2 or isinstance(classes[0], str)):
        raise build_error("update", "these labels", '"error" needs exactly two, both numbers')
    if options.multiclass == "argmax" and len(classes) > 2 and options.tie != "positive":
        raise build_error("tie", '`multiclass="argmax"`', "there a tie goes to the first class")
    if options.seed and options.order != "shuffle":
        raise build_error("seed", "a fixed order", 'it applies only to `order="shuffle"`')
