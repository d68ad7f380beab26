"""A textbook perceptron that shares no code with the service.

It computes in fractions or in floats, and visits every row of every epoch with no optimization.
"""

import math
from fractions import Fraction
from itertools import combinations_with_replacement
from types import SimpleNamespace


def to_fraction(value):
    return Fraction(str(value))


def mix_bits(bits):
    """SplitMix64."""
    bits = (bits + 0x9E3779B97F4A7C15) % 2**64
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
    return bits ^ bits >> 31


def shuffle_indices(row_count, seed, epoch):
    key, order = mix_bits(mix_bits(seed) + epoch), list(range(row_count))
    for i in range(row_count):
        j = (mix_bits(key + i) >> 32) * (i + 1) >> 32
        order[i], order[j] = order[j], order[i]
    return order


def expand_polynomial(row, degree):
    sizes = range(1, degree + 1)
    return [math.prod(c) for size in sizes for c in combinations_with_replacement(row, size)]


def compute_score(vector, x):
    total = 0
    for weight, value in zip(vector, x, strict=False):
        total += weight * value
    return total + vector[-1]


def predict(vectors, x, tie):
    scores = [compute_score(vector, x) for vector in vectors]
    if len(scores) > 1:
        return scores.index(max(scores))
    return int(scores[0] > 0 or (scores[0] == 0 and tie != "negative"))


def train(X, y, number_type=to_fraction, **options):
    get_option = options.get
    classes = get_option("classes") or sorted(set(y))
    targets = [classes.index(label) for label in y]
    rows = [expand_polynomial([number_type(v) for v in row], get_option("degree", 1)) for row in X]
    vector_count, tie = 1 if len(classes) == 2 else len(classes), get_option("tie", "positive")
    step_size = to_fraction(get_option("learning_rate", 1))
    if get_option("update") == "error":
        step_size *= abs(to_fraction(classes[1]) - to_fraction(classes[0]))
    step_size = step_size if number_type is to_fraction else float(step_size)
    weights = get_option("initial_weights") or [0] * len(rows[0])
    weights = weights if isinstance(weights[0], list) else [weights] * vector_count
    bias = get_option("initial_bias", 0)
    bias = bias if isinstance(bias, list) else [bias] * vector_count
    vectors = [[number_type(v) for v in (*w, b)] for w, b in zip(weights, bias, strict=True)]

    def find_updates(i):
        """Return one list of (vector index, sign) for each mistake on row `i`."""
        if get_option("multiclass") == "argmax" and vector_count > 1:
            predicted = predict(vectors, rows[i], tie)
            return [] if predicted == targets[i] else [[(targets[i], 1), (predicted, -1)]]
        updates = []
        for k, vector in enumerate(vectors):
            sign = 1 if targets[i] == (1 if vector_count == 1 else k) else -1
            is_tie_mistake = compute_score(vector, rows[i]) == 0 and tie == "mistake"
            if is_tie_mistake or predict([vector], rows[i], tie) != (sign > 0):
                updates.append([(k, sign)])
        return updates

    def count_errors(candidate):
        return sum(predict(candidate, x, tie) != t for x, t in zip(rows, targets, strict=True))

    run = SimpleNamespace(mistakes=[], epoch_end_weights=[], steps=[], cycle=None, rows=rows)
    run.row_updates = [[0] * len(X) for _ in vectors]
    seen = [vectors]
    for epoch in range(1, get_option("max_epochs", 1000) + 1):
        order = get_option("order") or range(len(X))
        is_shuffled = order == "shuffle"
        run.mistakes.append(0)
        for i in shuffle_indices(len(X), get_option("seed", 0), epoch) if is_shuffled else order:
            before, updates = vectors, find_updates(i)
            vectors = [list(vector) for vector in vectors]
            for k, sign in (change for update in updates for change in update):
                for j, value in enumerate(rows[i]):
                    vectors[k][j] += sign * step_size * value
                vectors[k][-1] += sign * step_size if get_option("fit_bias", True) else 0
                run.row_updates[k][i] += 1
            run.mistakes[-1] += len(updates)
            visit = {"epoch": epoch, "row": i, "updated": bool(updates)}
            run.steps.append(SimpleNamespace(**visit, before=before, after=vectors))
        run.epoch_end_weights.append(vectors)
        if run.mistakes[-1] == 0:
            break
        if not is_shuffled and run.cycle is None and vectors in seen:
            run.cycle = (seen.index(vectors), epoch - seen.index(vectors))
        seen.append(vectors)

    run.converged = not any(find_updates(i) for i in range(len(X)))
    run.final_weights = vectors
    if get_option("keep") == "best":
        run.final_weights = min(run.epoch_end_weights, key=count_errors)
    if get_option("keep") == "average":
        run.final_weights = [
            [
                sum(Fraction(s.after[k][j]) for s in run.steps) / len(run.steps)
                for j in range(len(v))
            ]
            for k, v in enumerate(vectors)
        ]
    run.step_size, run.count_errors = step_size, count_errors
    return run
