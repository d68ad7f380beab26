"""Grades answers to a problem that is provided, or stored with a model."""

from typing import Any

from service.common import InvalidInputError
from service.grading.grader import grade_answers
from service.grading.rubric import Result, Rubric
from service.operations.services import Services
from service.operations.training_input import TrainParams, resolve_input
from service.store import models, records, training_data
from service.tables import Table


def grade_problem(
    services: Services,
    space: str,
    params: TrainParams,
    table: Table,
    answers: list[Any],
    rubric: Rubric,
) -> list[Result]:
    try:
        # A grade must not depend on the column order of a stored name.
        unnamed = params.model_copy(update={"name": None})
        problem = resolve_input(services, space, unnamed, table).problem
    except InvalidInputError as error:
        raise error.add_prefix("/problem") from None
    return grade_answers(problem, answers, rubric, services.limits)


def grade_stored_run(
    services: Services, space: str, ref: str, answers: list[Any], rubric: Rubric
) -> list[Result]:
    record = models.find_record(services.database, space, ref)
    records.check_finished(record.state)
    problem = training_data.load_problem(services.database, record)
    try:
        return grade_answers(problem, answers, rubric, services.limits)
    except InvalidInputError as error:
        if error.field_errors[0][0].startswith("/problem"):
            raise InvalidInputError(error.detail, "/model") from None
        raise
