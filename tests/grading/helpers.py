import numpy as np

from service.common.limits import Limits
from service.grading import grader
from service.grading.rubric import Rubric
from tests import reference
from tests.problems import create_problem

ALL_PARTS = ["weights", "bias", "status", "epochs", "updates", "history", "steps"]


def grade_answers(problem, answers, limits=None, **rubric):
    return grader.grade_answers(
        create_problem(**problem), answers, Rubric(**rubric), limits or Limits()
    )


def grade_answer(problem, answer, **rubric):
    return grade_answers(problem, [answer], **rubric)[0]


def get_failed_parts(result):
    return [check.name for check in result.checks if not check.passed]


def select_parts(answer, *parts):
    return {part: answer[part] for part in parts}


def serialize_vectors(vectors):
    array = np.array(vectors[0] if len(vectors) == 1 else vectors, float)
    return {"weights": array[..., :-1].tolist(), "bias": array[..., -1].tolist()}


def build_reference_answer(problem, number=reference.to_fraction, every_visit=False):
    """Return an answer with all parts, from the independent reference implementation."""
    run = reference.train(**problem, number_type=number)
    epochs = zip(run.mistakes, run.epoch_end_weights, strict=True)
    return {
        **serialize_vectors(run.final_weights),
        "status": "converged" if run.converged else "oscillating",
        "epochs": len(run.mistakes),
        "updates": sum(run.mistakes),
        "history": [{"mistakes": count, **serialize_vectors(vectors)} for count, vectors in epochs],
        "steps": [
            serialize_vectors(step.after) for step in run.steps if step.updated or every_visit
        ],
    }
