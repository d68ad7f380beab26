"""Wall-clock timing of a call."""

import statistics
import time
from collections.abc import Callable


def time_call(function: Callable[[], object], min_total_seconds: float = 0.0) -> float:
    """Return the median seconds per call, repeating it for at least `min_total_seconds`."""
    durations: list[float] = []
    while not durations or sum(durations) < min_total_seconds:
        start_time = time.perf_counter()
        function()
        durations.append(time.perf_counter() - start_time)
    return statistics.median(durations)
