"""The error that invalidates a measurement."""


class BenchmarkError(Exception):
    """A contender returned an incorrect result or none, so its timing is invalid."""


def check_condition(condition: object, message: str) -> None:
    if not condition:
        raise BenchmarkError(message)
