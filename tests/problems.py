"""Random problems for property tests, and helpers that build and train one."""

import numpy as np
from hypothesis import strategies as st

from service.common.limits import Limits
from service.learning.config import TrainingOptions
from service.learning.problem import build_problem
from service.learning.trainer import Trainer
from service.tables.table import Table

AND = {"X": [[0, 0], [0, 1], [1, 0], [1, 1]], "y": [0, 0, 0, 1]}
XOR = {**AND, "y": [0, 1, 1, 0]}


def create_problem(X, y, **options):
    return build_problem(
        Table(np.array(X, dtype=float), list(y)), TrainingOptions(**options), Limits()
    )


def train_to_end(X, y, **options):
    trainer = Trainer(create_problem(X, y, **options), count_row_updates=True)
    trainer.train()
    return trainer, trainer.get_result()


@st.composite
def generate_bodies(draw, max_epochs=45):
    """A /train body with any mix of options. Small decimals make ties and cycles common."""

    def draw_list(count, elements):
        return draw(st.lists(elements, min_size=count, max_size=count))

    degree = draw(st.sampled_from([1, 1, 1, 2, 3]))
    column_count = draw(st.sampled_from([1, 2, 2, 3, 8, 9, 17, 26] if degree == 1 else [1, 2]))
    row_count = draw(st.integers(1, 7))
    scale = draw(st.sampled_from([1, 10, 100]))
    number = st.integers(-4, 4).map(lambda integer: integer / scale)
    classes = draw(st.sampled_from([[-1, 1], [0, 1], [2.5, 1], ["no", "yes"], ["a", "b", "c"]]))
    body = {
        "X": [draw_list(column_count, number) for _ in range(row_count)],
        "y": draw_list(row_count, st.sampled_from(classes)),
        "classes": classes,
        "degree": degree,
        "max_epochs": draw(st.integers(1, max_epochs)),
        "learning_rate": draw(st.sampled_from([1, 0.1, 0.3, 0.25])),
        "fit_bias": draw(st.booleans()),
        "keep": draw(st.sampled_from(["last", "best", "average"])),
    }
    if len(classes) > 2 and draw(st.booleans()):
        body["multiclass"] = "argmax"
    else:
        body["tie"] = draw(st.sampled_from(["positive", "negative", "mistake"]))
    if not isinstance(classes[0], str):
        body["update"] = draw(st.sampled_from(["sign", "error"]))
    if draw(st.booleans()):
        feature_count = {1: column_count, 2: [2, 5][column_count > 1], 3: [3, 9][column_count > 1]}[
            degree
        ]
        if len(classes) == 2:
            body |= {
                "initial_weights": draw_list(feature_count, number),
                "initial_bias": draw(number),
            }
        else:
            body["initial_weights"] = [draw_list(feature_count, number) for _ in classes]
            body["initial_bias"] = draw_list(len(classes), number)
    order = draw(st.sampled_from(["default", "default", "listed", "shuffle"]))
    if order == "listed":
        repeats = draw(st.lists(st.integers(0, row_count - 1), max_size=2))
        body["order"] = draw(st.permutations([*range(row_count), *repeats]))
    elif order == "shuffle":
        body |= {"order": "shuffle", "seed": draw(st.integers(0, 2**53 - 1))}
    return body
