"""Training options, each validated on its own. `problem.build_problem` checks them together."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from service.common import COERCE_INTEGER, FAIL_FAST, Label, Numbers, StrictModel

MAX_EPOCHS = 1_000_000

Tie = Literal["positive", "negative", "mistake"]
Arithmetic = Literal["auto", "exact", "float64"]
Weights = Numbers | Annotated[list[Numbers], FAIL_FAST]
FeatureNames = Annotated[
    list[Annotated[str, StringConstraints(min_length=1, max_length=1000)]], FAIL_FAST
]
Classes = Annotated[list[Label], FAIL_FAST, Field(min_length=2)]
Degree = Annotated[int, Field(ge=1, le=3), COERCE_INTEGER]
_RowIndices = Annotated[list[Annotated[int, COERCE_INTEGER]], FAIL_FAST]


class TrainingConfig(StrictModel):
    """The hyperparameters of the rule. It holds no data and no state."""

    max_epochs: Annotated[int, Field(ge=1, le=MAX_EPOCHS), COERCE_INTEGER] = Field(
        1000, description="The maximum number of passes over the rows."
    )
    learning_rate: float = Field(1.0, gt=0, le=1, description="The rate η.")
    tie: Tie = Field(
        "positive",
        description="What a score of exactly 0 means. `mistake` always updates in training, "
        "and predicts the positive class afterwards.",
    )
    fit_bias: bool = Field(
        True, description="False leaves the bias at `initial_bias`, where it still counts."
    )
    arithmetic: Arithmetic = Field(
        "auto", description="`auto` is `exact` whenever the numbers are short enough decimals."
    )
    order: Literal["shuffle"] | _RowIndices | None = Field(
        None,
        description="Row indices from 0 (every row, repeats allowed), or `shuffle` for a new "
        "order each epoch. By default, the order of the rows.",
    )
    seed: Annotated[int, Field(ge=0, lt=2**53), COERCE_INTEGER] = Field(
        0, description="Determines the orders of `shuffle`."
    )
    update: Literal["sign", "error"] = Field(
        "sign", description="`error` multiplies the step by the distance between the two labels."
    )
    keep: Literal["last", "best", "average"] = Field(
        "last",
        description="`best`: of the weights at each epoch's end, those with the fewest training "
        "errors. `average`: the mean over all steps.",
    )
    multiclass: Literal["one_vs_rest", "argmax"] = Field(
        "one_vs_rest", description="How three classes or more are learned."
    )

    def count_epoch_visits(self, row_count: int) -> int:
        return len(self.order) if isinstance(self.order, list) else row_count


class TrainingOptions(TrainingConfig):
    """A request's options: the config, and how to build the dataset and the initial weights."""

    initial_weights: Weights | None = Field(
        None, description="Zeros by default. With three classes or more, one list per class."
    )
    initial_bias: float | Numbers = Field(
        0.0, description="With three classes or more, one number for all or one per class."
    )
    classes: Classes | None = Field(
        None, description="With two, `[negative, positive]`. By default the labels, sorted."
    )
    feature_names: FeatureNames | None = Field(None, description="One name per column.")
    degree: Degree = Field(1, description="2 or 3 adds products of features.")
    standardize: bool = Field(
        False, description="Train on z-scores. The weights are reported for raw inputs."
    )

    def to_config(self) -> TrainingConfig:
        return TrainingConfig.model_validate(vars(self), extra="ignore")
