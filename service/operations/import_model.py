"""Stores a model from provided weights, such as another model's JSON."""

from typing import Annotated, Any

import numpy as np
from pydantic import ConfigDict, Field, PositiveFloat

from service.common import FAIL_FAST, Floats, InvalidInputError, Limits, Numbers, StrictModel
from service.features import Encoder, Scaler, check_column_names, labels, polynomial
from service.learning import ExactWeights, Model
from service.learning.config import Arithmetic, Classes, Degree, FeatureNames, Tie, Weights
from service.learning.weights import count_vectors, parse_weights
from service.operations.idempotency import compute_digest
from service.operations.services import Services
from service.store import ModelMetadata, ModelRecord, Name, models

_Numerators = Annotated[list[Annotated[str, Field(pattern=r"^-?[0-9]{1,30}$")]], FAIL_FAST]


class WeightFractions(StrictModel):
    """The exact value of averaged weights, which `weights` and `bias` round."""

    numerators: list[_Numerators] = Field(
        fail_fast=True, description="One list of integers per weight vector, with its bias last."
    )
    denominator: str = Field(pattern=r"^[1-9][0-9]{0,39}$")


class EncoderState(StrictModel):
    """What `standardize` fitted: a feature's z-score is (value − mean) / scale."""

    means: Numbers
    scales: list[PositiveFloat] = Field(fail_fast=True)


class ImportedOptions(StrictModel, title="_Rule"):
    model_config = ConfigDict(extra="ignore")

    tie: Tie = "positive"
    degree: Degree = 1


class ImportParams(StrictModel):
    weights: Weights = Field(description="With three classes or more, one list per class.")
    bias: float | Numbers
    classes: Classes = Field(description="With two, `[negative, positive]`.")
    feature_names: FeatureNames | None = None
    name: Name | None = None
    arithmetic: Arithmetic = Field(
        "auto", description="Unless `float64`, weights of up to 15 digits predict exactly."
    )
    tie: Tie | None = Field(None, description="By default that of `options`, or `positive`.")
    degree: Degree | None = Field(None, description="By default that of `options`, or 1.")
    options: ImportedOptions = Field(ImportedOptions(), description="As in a model's JSON.")
    exact_weights: WeightFractions | None = Field(
        None, description="As in a model's JSON. Ignored unless it rounds to `weights` and `bias`."
    )
    encoder: EncoderState | None = Field(None, description="As in a model's JSON.")


def import_model(
    services: Services, space: str, params: ImportParams, idempotency_key: str | None = None
) -> ModelRecord:
    model = build_model(params, services.limits)
    degree = model.encoder.degree
    fields: list[Any] = [params.classes, params.feature_names, degree, model.tie, params.arithmetic]
    fields += [part.model_dump() for part in (params.exact_weights, params.encoder) if part]
    metadata = ModelMetadata(
        space=space,
        name=params.name,
        options={"tie": model.tie, "degree": degree},
        idempotency_key=idempotency_key,
        request_digest=compute_digest(idempotency_key, params.name, fields, model.weights),
    )
    record = ModelRecord.from_model(metadata, model)
    with services.database.begin_write() as connection:
        if not (stored := models.find_duplicate(connection, record)):
            stored = models.assign_version(connection, record)
            models.insert_model(connection, stored)
            models.invalidate_name(connection, stored)
    models.wait_until_visible([stored])
    return stored


def build_model(params: ImportParams, limits: Limits) -> Model:
    labels.check_classes(params.classes, limits)
    encoder = _build_encoder(params, limits)
    weights = parse_weights(
        params.weights, params.bias, count_vectors(params.classes), encoder.feature_count
    )
    exact = None
    if params.arithmetic != "float64":
        exact = _parse_fractions(params.exact_weights, weights) or ExactWeights.from_decimals(
            weights
        )
    return Model(encoder, weights, exact, params.classes, params.tie or params.options.tie)


def _build_encoder(params: ImportParams, limits: Limits) -> Encoder:
    weights, degree, scaler = params.weights, params.degree or params.options.degree, None
    feature_count = len(weights[0] if weights and isinstance(weights[0], list) else weights)
    if feature_count == 0:
        raise InvalidInputError("Send at least one weight.", "/weights")
    limits.check_limit("max_features", feature_count, "/weights")
    candidates = range(1, feature_count + 1)
    column_count = next(
        n for n in candidates if polynomial.count_features(n, degree) >= feature_count
    )
    check_column_names(params.feature_names, column_count)
    if state := params.encoder:
        if not len(state.means) == len(state.scales) == feature_count:
            raise InvalidInputError(
                f"Send {feature_count} `means` and `scales`, one per feature.", "/encoder"
            )
        scaler = Scaler(np.array(state.means), np.array(state.scales))
    return Encoder(column_count, params.feature_names, degree, scaler)


def _parse_fractions(fractions: WeightFractions | None, weights: Floats) -> ExactWeights | None:
    """None unless they round to `weights`, which a caller may have edited in a model's JSON."""
    if not fractions or list(map(len, fractions.numerators)) != list(map(len, weights)):
        return None
    exact = ExactWeights.from_integers(
        [list(map(int, vector)) for vector in fractions.numerators], int(fractions.denominator)
    )
    return exact if exact and np.array_equal(exact.to_floats(), weights) else None
