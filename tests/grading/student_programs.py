"""Correct and buggy perceptrons as students write them. They share no code with the service."""

import math
import random
from fractions import Fraction

import numpy as np


def score_bias_first(w, b, x):
    total = b
    for weight, value in zip(w, x, strict=True):
        total += weight * value
    return total


def score_bias_last(w, b, x):
    return score_bias_first(w, 0, x) + b


SCORERS = {
    "fractions": score_bias_last,
    "bias first": score_bias_first,
    "bias last": score_bias_last,
    "np.dot": lambda w, b, x: np.dot(w, x) + b,
    "np.dot with a 1 first": lambda w, b, x: np.dot([b, *w], [1, *x]),
    "np.dot with a 1 last": lambda w, b, x: np.dot([*w, b], [*x, 1]),
    "np.sum": lambda w, b, x: np.multiply(w, x).sum() + b,
    "fsum": lambda w, b, x: math.fsum(a * c for a, c in zip(w, x, strict=True)) + b,
}


def sum_with_fma(pairs):
    total = 0.0
    for weight, value in pairs:
        total = float(Fraction(weight) * Fraction(value) + Fraction(total))
    return total


def sum_products(pairs):
    total = 0.0
    for weight, value in pairs:
        total += weight * value
    return total


def sum_four_lanes(dot, pairs):
    return (dot(pairs[::4]) + dot(pairs[2::4])) + (dot(pairs[1::4]) + dot(pairs[3::4]))


# The dot products of other processors and libraries. Each is used with three bias positions.
DOT_PRODUCTS = {
    "sequential": sum_products,
    "FMA": sum_with_fma,
    "FMA from the second": lambda pairs: sum_with_fma([*pairs[1:2], pairs[0], *pairs[2:]]),
    "reversed": lambda pairs: sum_products(pairs[::-1]),
    "two lanes": lambda pairs: sum_products(pairs[::2]) + sum_products(pairs[1::2]),
    "two lanes with FMA": lambda pairs: sum_with_fma(pairs[::2]) + sum_with_fma(pairs[1::2]),
    "two lanes, then the tail": lambda pairs: sum_products(
        [(sum_products(pairs[:-1:2]) + sum_products(pairs[1::2]), 1), *pairs[len(pairs) // 2 * 2 :]]
    ),
    "four lanes": lambda pairs: sum_four_lanes(sum_products, pairs),
    "four lanes with FMA": lambda pairs: sum_four_lanes(sum_with_fma, pairs),
    "compensated": lambda pairs: math.fsum(weight * value for weight, value in pairs),
    "sumprod": lambda pairs: float(sum(Fraction(a) * Fraction(c) for a, c in pairs)),
}
EMULATED_SCORERS = {
    (name, bias_position): scorer
    for name, dot in DOT_PRODUCTS.items()
    for bias_position, scorer in {
        "separate": lambda w, b, x, dot=dot: dot([*zip(w, x, strict=True)]) + b,
        "first": lambda w, b, x, dot=dot: dot([(b, 1), *zip(w, x, strict=True)]),
        "last": lambda w, b, x, dot=dot: dot([*zip(w, x, strict=True), (b, 1)]),
    }.items()
}
# Each bug that `solve_problem` implements, and its expected diagnosis code.
BUG_CODES = {
    "zero is negative": "tie_rule",
    "zero is a mistake": "tie_rule",
    "zero never updates": "tie_rule",
    "labels as signs": "zero_one_labels",
    "labels as signs in the test too": "zero_one_labels",
    "flipped": "flipped_sign",
    "one-sided": "one_sided",
    "bias frozen": "bias_frozen",
    "bias subtracted": "bias_sign",
    "bias in the inner loop": "bias_per_feature",
    "stale": "stale_scores",
    "back to the first row": "restarts",
    "rate ignored": "step_size",
    "label minus prediction": "step_size",
    "one epoch": "stopped_early",
    "bias first in the list": "bias_position",
}


def solve_problem(problem, scorer="bias last", bug=None, every_visit=False, decimal_places=None):
    """Return an answer with all parts. The label 1 is the positive class."""
    to_number = (lambda value: Fraction(str(value))) if scorer == "fractions" else float
    X = [[to_number(value) for value in row] for row in problem["X"]]
    compute_score = SCORERS.get(scorer) or EMULATED_SCORERS[scorer]
    rate = to_number(1 if bug == "rate ignored" else problem.get("learning_rate", 1))
    w, b = [to_number(0)] * len(X[0]), to_number(0)

    def is_mistake(w, b, x, label):
        score, sign = compute_score(w, b, x), 1 if label == 1 else -1
        match bug:
            case "zero is negative":
                return (score > 0) != (label == 1)
            case "zero is a mistake":
                return sign * score <= 0
            case "zero never updates":
                return sign * score < 0
            case "labels as signs in the test too":
                return (label == 1) * score <= 0
            case "one-sided":
                return score >= 0 and label != 1
        return (score >= 0) != (label == 1)

    def serialize_vector():
        values = [float(value) for value in (*w, b)]
        if bug == "bias first in the list":
            values = [values[-1], *values[:-1]]
        return {"weights": values[:-1], "bias": values[-1]}

    steps, history = [], []
    for _ in range(1 if bug == "one epoch" else problem["max_epochs"]):
        epoch_start_vector, mistake_count = (w, b), 0
        for x, label in zip(X, problem["y"], strict=True):
            should_update = is_mistake(
                *(epoch_start_vector if bug == "stale" else (w, b)), x, label
            )
            if should_update:
                y = 1 if label == 1 else 0 if str(bug).startswith("labels as signs") else -1
                y *= {"flipped": -1, "label minus prediction": 2}.get(bug, 1)
                w = [weight + rate * y * value for weight, value in zip(w, x, strict=True)]
                for _ in range({"bias frozen": 0, "bias in the inner loop": len(x)}.get(bug, 1)):
                    b += -rate * y if bug == "bias subtracted" else rate * y
                if decimal_places:
                    w, b = [round(weight, decimal_places) for weight in w], round(b, decimal_places)
                mistake_count += 1
            if should_update or every_visit:
                steps.append(serialize_vector())
            if should_update and bug == "back to the first row":
                break
        history.append({"mistakes": mistake_count, **serialize_vector()})
        if not mistake_count:
            break
    converged = not any(
        is_mistake(w, b, x, label) for x, label in zip(X, problem["y"], strict=True)
    )
    return {
        **serialize_vector(),
        "status": "converged" if converged else "oscillating",
        "epochs": len(history),
        "updates": sum(epoch["mistakes"] for epoch in history),
        "history": history,
        "steps": steps,
    }


def generate_problem(seed):
    """Small values make ties common. About half of the problems are separable."""
    rng = random.Random(seed)
    feature_count, scale = rng.choice([1, 2, 2, 2, 3, 4]), rng.choice([1, 1, 1, 10])
    row_count = rng.randint(3, 6)
    X = [[rng.randint(-3, 3) / scale for _ in range(feature_count)] for _ in range(row_count)]
    y = [0, 1, *(rng.randint(0, 1) for _ in X[2:])]
    rng.shuffle(y)
    rate = (1, 0.1, 0.3)[seed % 3]
    return {"X": X, "y": y, "learning_rate": rate, "max_epochs": rng.randint(2, 10)}


def has_same_vectors(answer, other_answer):
    def flatten_answer(answer):
        vectors = [answer, *answer.get("steps", ())]
        while answer.get("status") == "converged" and vectors[-2:-1] == vectors[-1:]:
            vectors.pop()  # The visits after the last update are optional.
        return [value for vector in vectors for value in (*vector["weights"], vector["bias"])]

    values, other_values = flatten_answer(answer), flatten_answer(other_answer)
    return len(values) == len(other_values) and math.dist(values, other_values) < 1e-6
