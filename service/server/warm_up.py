"""Compiles every kernel, or loads it from numba's cache, so that no request waits for one."""

from typing import Any

import numpy as np

from service.common import Limits
from service.evaluation import separability, summary
from service.grading import grader, rubric
from service.learning import Problem, Replay, Trainer, TrainingOptions, build_problem
from service.tables import Table

_XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]


def _build_example(X: Any, y: list[int], **options: Any) -> Problem:
    return build_problem(
        Table(np.array(X, float), np.array(y)), TrainingOptions(**options), Limits.model_construct()
    )


def warm_up_kernels() -> None:
    for problem in (
        _build_example(*_XOR, keep="average"),
        _build_example(*_XOR, degree=2, standardize=True, max_epochs=1),
    ):
        trainer = Trainer(problem)
        trainer.train()
        summary.summarize_run(trainer, trainer.get_result(), 0).model.predict(problem.dataset.X)
        next(Replay(problem, trainer.trace, 1).iter_steps())
    step, limits = {"weights": [0], "bias": 0}, Limits.model_construct()
    grader.grade_answers(
        _build_example([[1], [2]], [0, 1], learning_rate=0.1),
        [{**step, "steps": [step]}],
        rubric.Rubric(),
        limits,
    )
    grader.grade_answers(_build_example(np.eye(3), [0, 1, 2]), [], rubric.Rubric(), limits)
    separability.import_solvers()
