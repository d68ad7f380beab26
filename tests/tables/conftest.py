import pytest

from service.common.errors import ServiceError
from service.common.limits import Limits
from service.tables.options import TableOptions
from service.tables.readers import read_prediction_table, read_training_table


def to_bytes(body):
    return body.encode() if isinstance(body, str) else body


@pytest.fixture(scope="session")
def read_training():
    def read_table(body, limits=None, **options):
        return read_training_table(to_bytes(body), TableOptions(**options), limits or Limits())

    return read_table


@pytest.fixture(scope="session")
def read_prediction():
    """The default model has the features z and a, and the classes 7 and 9."""

    def read_table(body, names=("z", "a"), width=2, classes=(7, 9), **options):
        model = {
            "feature_names": names and list(names),
            "feature_count": width,
            "classes": list(classes),
        }
        return read_prediction_table(to_bytes(body), TableOptions(**options), Limits(), **model)

    return read_table


@pytest.fixture(scope="session")
def capture_error():
    def call_reader(reader, *args, **options):
        with pytest.raises(ServiceError) as exception_info:
            reader(*args, **options)
        return exception_info.value

    return call_reader
