"""Converts a result to a grading platform's results file."""

from dataclasses import dataclass
from typing import Literal

from service.grading.rubric import Result


@dataclass(slots=True)
class GradescopeTest:
    name: str
    score: float
    max_score: float
    status: Literal["passed", "failed"]
    output: str


@dataclass(slots=True)
class GradescopeResults:
    """Gradescope's `results.json`. Its score is in points."""

    score: float
    output: str
    tests: list[GradescopeTest]
    output_format: Literal["text"] = "text"
    test_output_format: Literal["text"] = "text"
    test_name_format: Literal["text"] = "text"


@dataclass(slots=True)
class PrairieLearnTest:
    name: str
    points: float
    max_points: float
    message: str


@dataclass(slots=True)
class PrairieLearnResults:
    """PrairieLearn's `results.json`. Its score is from 0 to 1."""

    score: float
    message: str
    tests: list[PrairieLearnTest]
    gradable: bool = True


def _format_summary(result: Result) -> str:
    if result.correct:
        return "Correct."
    passed_count = sum(check.passed for check in result.checks)
    summary = f"{passed_count} of {len(result.checks)} checks passed."
    return f"{summary} {result.diagnosis.message}" if result.diagnosis else summary


def to_gradescope(result: Result) -> GradescopeResults:
    return GradescopeResults(
        score=result.points,
        output=_format_summary(result),
        tests=[
            GradescopeTest(
                name=check.name,
                score=check.points,
                max_score=check.max_points,
                status="passed" if check.passed else "failed",
                output=check.message,
            )
            for check in result.checks
        ],
    )


def to_prairielearn(result: Result) -> PrairieLearnResults:
    return PrairieLearnResults(
        score=result.score,
        message=_format_summary(result),
        tests=[
            PrairieLearnTest(check.name, check.points, check.max_points, check.message)
            for check in result.checks
        ],
    )
