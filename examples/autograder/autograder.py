"""Grades a student's `train(X, y, max_epochs)` and writes a Gradescope results file.

Usage: python3 autograder.py SUBMISSION.py RESULTS.json SEED
PERCEPTRON_URL is the service's base URL, and PERCEPTRON_KEY an API key with the scope `grade`.
"""

import json
import os
import sys
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from sandbox import SubmissionError, run_submission

POINTS = {"weights": 3, "bias": 2, "status": 1, "steps": 4}
TIMEOUT_SECONDS = 10


def request_json(path, query, body=None):
    base_url = os.environ.get("PERCEPTRON_URL", "http://localhost:8000")
    headers = {"Content-Type": "application/json"}
    if api_key := os.environ.get("PERCEPTRON_KEY"):
        headers["Authorization"] = f"Bearer {api_key}"
    data = None if body is None else json.dumps(body).encode()
    request = Request(f"{base_url}{path}?{urlencode(query)}", data, headers)
    with urlopen(request, timeout=60) as response:
        return json.load(response)


def grade_answer(problem, answer):
    if isinstance(answer, dict):  # Drop keys outside POINTS, such as a student's own `history`.
        answer = {part: answer[part] for part in POINTS if part in answer}
    body = {"problem": problem, "answer": answer, "require": list(POINTS), "points": POINTS}
    try:
        return request_json("/grade", {"format": "gradescope"}, body)
    except HTTPError as error:
        if answer is None or error.code not in (400, 413, 422):
            raise
        raise SubmissionError(
            "The return value of `train` is too large or cannot be parsed."
        ) from None


def main(submission_path, results_path, seed):
    if os.environ.get("PERCEPTRON_KEY") and os.geteuid() != 0:
        sys.exit("Only root can hide PERCEPTRON_KEY from a submission. Run as root, or unset it.")
    problem = request_json("/exercises", {"seed": seed})["problem"]
    try:
        answer = run_submission(Path(submission_path), problem, TIMEOUT_SECONDS)
        results = grade_answer(problem, answer)
    except SubmissionError as error:
        results = grade_answer(problem, None) | {"output": str(error)}
    Path(results_path).write_text(json.dumps(results))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except HTTPError as error:
        sys.exit(f"The service returned HTTP {error.code}: {error.read().decode()}")
    except URLError as error:
        sys.exit(f"The service is unreachable: {error.reason}. Check PERCEPTRON_URL.")
