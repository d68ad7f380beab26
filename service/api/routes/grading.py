"""POST /grade and GET /exercises."""

from collections.abc import Callable
from typing import Any, Literal

from pydantic import Field, RootModel

from service.api import json_parser, validation
from service.api.routing import Request, Response, build_json_response, register_route
from service.api.schemas.requests import AND_GATE, Query, TrainRequest, declare_examples
from service.api.schemas.responses import Document
from service.common import InvalidInputError
from service.grading import exercises, platforms
from service.grading.rubric import Result, Rubric
from service.operations.grade import grade_problem, grade_stored_run
from service.tables.json_rows import read_training_rows

_FORMATTERS: dict[str | None, Callable[[Result], Any]] = {
    None: lambda result: result,
    "gradescope": platforms.to_gradescope,
    "prairielearn": platforms.to_prairielearn,
}
_AnyResult = Result | platforms.GradescopeResults | platforms.PrairieLearnResults


class Submission(Rubric):
    model_config = declare_examples(
        {"problem": AND_GATE, "answer": {"weights": [2, 1], "bias": -3}}
    )

    problem: TrainRequest | None = Field(None, description="The problem. Send this or `model`.")
    model: str | None = Field(None, description="A stored run whose problem to grade against.")
    answer: Any = Field(
        None,
        description="An object with any of `weights`, `bias`, `status`, `epochs`, `updates`, "
        "`history` and `steps`. A malformed part fails its own check. Send this or `answers`.",
    )
    answers: list[Any] | None = Field(None, description="Many answers, to get `results`.")


class GradeQuery(Query):
    format: Literal["gradescope", "prairielearn"] | None = Field(
        None, description="Gives each result as that platform's results file."
    )


class Grade(RootModel[_AnyResult]):
    pass


class Grades(Document):
    results: list[_AnyResult] = Field(description="In the order of `answers`.")


class ExerciseQuery(Query):
    seed: str = Field(min_length=1, max_length=200, description="Any text, such as a student's id.")
    kind: exercises.ExerciseKind = "separable"
    rows: int = Field(5, ge=exercises.MIN_ROWS, le=exercises.MAX_ROWS)
    features: int = Field(2, ge=1, le=exercises.MAX_FEATURES)


class Assignment(Document):
    problem: exercises.Exercise


@register_route(
    "POST",
    "/grade",
    operation_id="grade",
    tag="grading",
    scope="grade",
    query=GradeQuery,
    body=Submission,
    responses={200: [Grade, Grades]},
    errors=(404, 409),
)
def grade_submission(request: Request, query: GradeQuery) -> Response:
    """Grade one answer, or a class's.

    Nothing is stored, and no expected value is shown unless `reveal` is true.
    """
    services, space, submission = request.services, request.space, _parse_submission(request)
    answers = [submission.answer] if submission.answers is None else submission.answers
    if problem := submission.problem:
        try:
            table = read_training_rows(problem.X, problem.y, problem.feature_names, services.limits)
        except InvalidInputError as error:
            raise error.add_prefix("/problem") from None
        results = grade_problem(services, space, problem, table, answers, submission)
    else:
        results = grade_stored_run(services, space, str(submission.model), answers, submission)
    documents = list(map(_FORMATTERS[query.format], results))
    return build_json_response(
        documents[0] if submission.answers is None else {"results": documents}
    )


def _parse_submission(request: Request) -> Submission:
    try:
        # A student's NaN must fail that answer, not the request.
        document = json_parser.parse_lenient_json(request.read_body(), request.services.limits)
    except InvalidInputError as error:
        raise error.add_prefix(
            "/problem" if any(pointer == "/X" for pointer, _ in error.field_errors) else ""
        ) from None
    submission = validation.validate_document(Submission, document)
    if (submission.problem is None) == (submission.model is None):
        raise InvalidInputError("Send either `problem` or `model`, and not both.", "/problem")
    # A null `answer` is an empty one, as from a student's function that returns nothing.
    if submission.answer is not None and submission.answers is not None:
        raise InvalidInputError("Send either `answer` or `answers`, and not both.", "/answers")
    if "answer" not in submission.model_fields_set and submission.answers is None:
        raise InvalidInputError("Send an `answer`, or a list of `answers`.", "/answer")
    return submission


@register_route(
    "GET",
    "/exercises",
    operation_id="get_exercise",
    tag="grading",
    scope="grade",
    query=ExerciseQuery,
    responses={200: Assignment},
)
def get_exercise(request: Request, query: ExerciseQuery) -> Response:
    """Generate a problem that is short enough to solve by hand.

    The same parameters give the same problem in every release.
    """
    return build_json_response(
        {"problem": exercises.generate_exercise(query.seed, query.kind, query.rows, query.features)}
    )
