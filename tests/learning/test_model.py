import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.common.errors import InvalidInputError
from service.common.limits import Limits
from service.operations.import_model import ImportParams, build_model
from tests import reference
from tests.problems import AND, generate_bodies, train_to_end

short_decimals = st.integers(-30, 30).map(lambda tenths: tenths / 10)
# Doubles that are not short decimals, some of them one ulp away from one.
long_decimals = st.floats(-1e12, 1e12) | short_decimals.map(
    lambda value: float(np.nextafter(value, 9))
)


def import_weights(weights, bias, exact=True, classes=(0, 1)):
    arithmetic = "auto" if exact else "float64"
    params = ImportParams(weights=weights, bias=bias, classes=list(classes), arithmetic=arithmetic)
    return build_model(params, Limits())


def draw_rows(data, column_count, numbers):
    row = st.lists(numbers, min_size=column_count, max_size=column_count)
    return data.draw(st.lists(row, min_size=1, max_size=5))


@given(generate_bodies(max_epochs=6), st.data(), st.booleans())
@settings(max_examples=300)
def test_an_exact_model_predicts_as_fractions_do(body, data, only_short):
    kept = reference.train(**body).final_weights
    model = train_to_end(**body)[1].model
    X = draw_rows(
        data,
        model.encoder.column_count,
        short_decimals if only_short else short_decimals | long_decimals,
    )
    indices, scores = model.predict(np.array(X))
    for row, index, row_scores in zip(X, indices, scores, strict=True):
        x = reference.expand_polynomial(
            [reference.to_fraction(value) for value in row], body["degree"]
        )
        assert index == reference.predict(kept, x, body.get("tie"))
        if only_short:
            assert row_scores.tolist() == [
                float(reference.compute_score(vector, x)) for vector in kept
            ]
        assert model.predict(np.array([row]))[1].tobytes() == row_scores.tobytes()


@given(generate_bodies(max_epochs=6), st.data())
def test_a_float_model_sums_left_to_right_then_adds_the_bias(body, data):
    model = train_to_end(**body, arithmetic="float64")[1].model
    X, vectors = (
        draw_rows(data, model.encoder.column_count, short_decimals | long_decimals),
        model.weights.tolist(),
    )
    indices, scores = model.predict(np.array(X))
    rows = [reference.expand_polynomial(row, body["degree"]) for row in X]
    assert scores.tolist() == [
        [reference.compute_score(vector, x) for vector in vectors] for x in rows
    ]
    assert indices.tolist() == [reference.predict(vectors, x, body.get("tie")) for x in rows]


def test_a_row_on_the_boundary_by_hand_gets_the_tie_rule():
    on_the_line = np.array([[1.0, 1.0]])
    assert import_weights([0.1, 0.7], -0.8, exact=False).predict(on_the_line)[0].tolist() == [0]
    indices, scores = import_weights([0.1, 0.7], -0.8).predict(on_the_line)
    assert (indices.tolist(), scores.tolist()) == ([1], [[0.0]])


def test_scores_too_long_for_a_double_still_select_the_correct_class():
    model = import_weights([[1e14], [1e14], [0.0]], [0.0, 1.0, 0.0], classes="abc")
    indices, scores = model.predict(np.array([[1e6]]))
    assert scores[0, 0] == scores[0, 1]
    assert indices.tolist() == [1]


@pytest.mark.parametrize("arithmetic", ["exact", "float64"])
def test_a_score_that_overflows_is_rejected(arithmetic):
    model = train_to_end(**AND, arithmetic=arithmetic)[1].model
    with pytest.raises(InvalidInputError) as error:
        model.predict(np.array([[1.0, 1.0], [1e308, 1e308]]))
    assert error.value.field_errors[0][0] == "/X/1"
