"""A batch of students' answers, with their steps, graded in one request."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from benchmarks import report, servers
from benchmarks.client import Client, build_get, build_json_post
from benchmarks.context import BenchmarkContext
from benchmarks.errors import check_condition
from benchmarks.report import Growth
from benchmarks.timing import time_call

_ANSWER_COUNT = 1000
_BUG_PATTERNS = [{"bias_rate": 0}, {"bias_rate": -1}, {"sign": -1}]


def _solve_problem(problem: dict[str, Any], bias_rate: float = 1, sign: int = 1) -> dict[str, Any]:
    """Simulate a student's program, which is correct with the default `bias_rate` and `sign`."""
    weights, bias, steps = np.zeros(len(problem["X"][0])), 0.0, []
    for _ in range(problem["max_epochs"]):
        for x, label in zip(np.array(problem["X"]), problem["y"], strict=True):
            y = 1 if label == max(problem["y"]) else -1
            if (weights @ x + bias >= 0) != (y > 0):
                weights, bias = weights + sign * y * x, bias + bias_rate * sign * y
                steps.append({"weights": weights, "bias": bias})
    return {"weights": weights, "bias": bias, "steps": steps}


def _generate_answer(problem: dict[str, Any], rng: Generator) -> tuple[dict[str, Any], bool]:
    """Return an answer and whether it is correct. Half have a known bug pattern or a typo."""
    kind = rng.choice(["correct", "bug", "typo"], p=[0.5, 0.25, 0.25])
    if kind == "bug":
        return _solve_problem(problem, **_BUG_PATTERNS[rng.integers(len(_BUG_PATTERNS))]), False
    answer = _solve_problem(problem)
    if kind == "typo":
        error = rng.integers(1, 100) / 10
        for step in [*answer["steps"][rng.integers(len(answer["steps"])) :], answer]:
            step["bias"] += error
    return answer, kind == "correct"


def _time_grading(client: Client, rng: Generator, answer_count: int) -> float:
    """Use a new exercise on each call, so that no result can be cached."""
    problem = client.fetch_json(build_get(f"/exercises?seed={rng.integers(10**6)}"))["problem"]
    cases = [_generate_answer(problem, rng) for _ in range(answer_count)]
    answers, expected = zip(*cases, strict=True)
    required_fields = ["weights", "bias", "steps"]
    request = build_json_post("/grade", problem=problem, answers=answers, require=required_fields)
    seconds = time_call(partial(client.send_request, request))
    actual = tuple(result["correct"] for result in client.fetch_json(request)["results"])
    check_condition(actual == expected, f"Unexpected `correct` values for problem {problem}")
    return seconds


def run_benchmark(context: BenchmarkContext) -> Iterator[str]:
    with servers.start_service(context) as server:
        time_grading = partial(_time_grading, server.client, context.create_rng("grade"))
        time_grading(10)  # Warm-up.
        seconds_by_size = context.measure_medians(
            {count: partial(time_grading, count) for count in (_ANSWER_COUNT // 10, _ANSWER_COUNT)}
        )
        stored_models = server.client.fetch_json(build_get("/models"))["items"]
        check_condition(not stored_models, f"/grade stored {len(stored_models)} models, expected 0")
    yield "Exercises from `/exercises`. Half the answers are correct; the rest have bugs or typos."
    seconds = seconds_by_size[_ANSWER_COUNT]
    workload = f"`/grade`, {_ANSWER_COUNT:,} answers with steps"
    yield report.format_table(
        ["workload", "time", "target", "result"],
        [
            [
                workload,
                report.format_duration(seconds),
                "under 1 s",
                report.format_result(seconds < 1),
            ]
        ],
    )
    yield report.format_growth_table([Growth("`/grade`", "answers", seconds_by_size, linear=True)])
