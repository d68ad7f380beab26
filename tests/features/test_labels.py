import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from service.common.errors import InvalidInputError
from service.common.limits import Limits
from service.features.labels import encode_labels


def encode_or_get_errors(labels, classes=None):
    try:
        classes, targets = encode_labels(labels, len(labels), classes, Limits())
    except InvalidInputError as error:
        return error.field_errors
    return repr(classes), targets.tolist()


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        ([0], [0, 1]),
        ([1], [-1, 1]),
        ([-1], [-1, 1]),
        ([1.0], [-1.0, 1.0]),
        ([True], [False, True]),
        (["b", "a"], ["a", "b"]),
        ([1.5, 0.5], [0.5, 1.5]),
        ([0.5, 1.5, 2.5] * 2, [0.5, 1.5, 2.5]),
        ([9, 7, 8], [7, 8, 9]),
        ([2**63 - 1, 2**63 - 2], [2**63 - 2, 2**63 - 1]),
    ],
)
def test_classes_are_sorted_and_keep_their_type(labels, classes):
    assert encode_or_get_errors(labels) == (
        repr(classes),
        [classes.index(label) for label in labels],
    )


@pytest.mark.parametrize(
    ("labels", "classes", "pointer", "cause"),
    [
        (["a"], None, "/classes", "which side"),
        ([0.13, 0.58, 0.91], None, "/y", "measurements"),
        (list(range(30)), None, "/y", "measurements"),
        ([1, True], None, "/y/1", "boolean"),
        ([1, "1"], None, "/y/1", "string"),
        ([1, None], None, "/y/1", "null"),
        ([1, [2]], None, "/y/1", "a list"),
        ([1.0, float("nan")], None, "/y/1", "finite"),
        ([0, 2], [0, 1], "/y/1", "not one of the classes: 0, 1"),
        ([True], [0, 1], "/y/0", "not one of the classes"),
    ],
)
def test_labels_that_define_no_clear_classes_are_rejected(labels, classes, pointer, cause):
    [(actual_pointer, detail)] = encode_or_get_errors(labels, classes)
    assert actual_pointer == pointer
    assert cause in detail


@given(
    st.lists(st.integers(-3, 30) | st.sampled_from([-(2**63) + 1, 2**63 - 1]), min_size=1),
    st.sampled_from([None, [1, 0], [0.0, 1.0, 2.0]]),
)
def test_an_array_of_labels_encodes_like_its_list(labels, classes):
    assert encode_or_get_errors(np.array(labels), classes) == encode_or_get_errors(labels, classes)
