"""The instructor's grading options, and the result of grading one answer."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from service.common import FAIL_FAST, StrictModel
from service.grading.answer_parser import PARTS, Part
from service.grading.bug_patterns import BugCode


class Rubric(StrictModel):
    accept: Literal["same_run", "any_separator"] = Field(
        "same_run",
        description="`same_run`: the perceptron rule's run, in exact or float64 arithmetic. "
        "`any_separator`: any weights that classify every row correctly.",
    )
    require: Annotated[list[Part], FAIL_FAST] = Field(
        ["weights", "bias"], min_length=1, description="The parts that an answer must contain."
    )
    points: dict[Part, Annotated[float, Field(ge=0, le=1_000_000)]] = Field(
        {}, description="Points per check; 1 by default. A part with nonzero points is required."
    )
    tolerance: float | None = Field(
        None,
        ge=0,
        description="The maximum absolute error of a weight or bias. By default 1e-6, or a "
        "quarter of an update if that is smaller.",
    )
    reveal: bool = Field(False, description="Whether feedback shows the expected values.")

    @property
    def required_parts(self) -> list[Part]:
        return [part for part in PARTS if part in self.require or self.points.get(part)]

    def get_points(self, part: Part) -> float:
        return self.points.get(part, 1.0)


@dataclass(slots=True)
class Check:
    name: Part
    passed: bool
    message: str
    points: float
    max_points: float


@dataclass(slots=True)
class Diagnosis:
    code: BugCode
    message: str
    codes: list[BugCode]  # Every bug pattern that reproduces the answer, `code` first.


@dataclass(slots=True)
class Result:
    correct: bool
    score: float
    points: float
    max_points: float
    checks: list[Check]
    first_wrong_step: int | None
    diagnosis: Diagnosis | None
