"""Response schemas for the separability result and its evidence."""

from pydantic import BaseModel, Field

from service.common import Label


class Evidence(BaseModel):
    separable: bool | None = Field(
        description="Whether weights exist that make no update under the model's options. "
        "Null if undecided within the compute budget."
    )
    message: str = Field(description="What the result means, and what to try next.")
    weights: list[float] | list[list[float]] | None = Field(
        None,
        description="A separator for raw inputs (and their products, with `degree`), with the "
        "largest margin found within the compute budget. With three or more classes, one list "
        "per class.",
    )
    bias: float | list[float] | None = Field(
        None, description="The separator's bias. With `fit_bias=false`, the fixed bias."
    )
    margin: float | None = Field(
        None,
        description="γ: the minimum `y·score`, divided by the norm of `(bias, weights)`. Measured "
        "on z-scores with `standardize`. 0 if a row lies on the boundary.",
    )
    radius: float | None = Field(
        None,
        description="R: the maximum norm of a row `(1, x)`, or of `x` with no bias; √2 times "
        "that for `argmax`. Measured on z-scores with `standardize`.",
    )
    mistake_bound: float | None = Field(
        None,
        description="(R/γ)²: the maximum number of updates from zero initial weights; for "
        "one-vs-rest, the sum over the classes. Null for nonzero initial weights or bias, a "
        "fixed threshold or a margin of 0.",
    )
    rows: list[int] | None = Field(
        None, description="Zero-based indices of rows that no weights can all classify correctly."
    )
    coefficients: list[float] | None = Field(
        None,
        description="A positive `c` for each of `rows`, with `Σ c·y·(1, x) = 0`. With "
        "`fit_bias=false`: `Σ c·y·x = 0` and `bias·Σ c·y ≤ 0`.",
    )


class ClassEvidence(Evidence):
    label: Label = Field(description="The positive class of this one-vs-rest problem.")


class Separability(Evidence):
    rivals: list[Label] | None = Field(
        None,
        description="For `argmax`, a competing class for each of `rows`. The row counts with "
        "`y = 1` for its own class and `y = -1` for this one, and every class's sum is 0.",
    )
    per_class: list[ClassEvidence] | None = Field(
        None, description="For one-vs-rest, each class's result, in the order of `classes`."
    )
