"""Prometheus metrics. Under `perceptron serve`, every worker's are summed."""

import os
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector

from service.common import UnavailableError
from service.store import Database, models, runs, workers

_OUTCOMES = ("queued", "running", "converged", "oscillating", "failed", "cancelled")
_BUCKETS = (0.0001, 0.0005, 0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60)

_registry = CollectorRegistry()
_requests = Counter(
    "perceptron_requests", "Requests served.", ["method", "route", "status"], registry=_registry
)
_latency = Histogram(
    "perceptron_request_seconds",
    "Time to respond, once the body has arrived.",
    ["method", "route"],
    buckets=_BUCKETS,
    registry=_registry,
)


@cache
def _get_series(method: str, route: str, status: int) -> tuple[Any, Any]:
    return _requests.labels(method, route, status).inc, _latency.labels(method, route).observe


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    increment, observe = _get_series(method, route, status)
    increment()
    observe(seconds)


class _DatabaseCollector(NamedTuple):
    """Reads the database, so that every node reports the same values."""

    database: Database

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            totals = models.count_runs(self.database)
            gauges = {
                "queue_depth": ("Runs waiting for a worker.", runs.count_queued(self.database)),
                "training_workers": (
                    "Live workers.",
                    len(workers.get_heartbeat_counts(self.database)),
                ),
            }
        except UnavailableError:
            return
        for name, (description, value) in gauges.items():
            yield GaugeMetricFamily(f"perceptron_{name}", description, value)
        by_outcome = GaugeMetricFamily("perceptron_runs", "Stored runs.", labels=["outcome"])
        for outcome in _OUTCOMES:
            by_outcome.add_metric([outcome], totals[outcome])
        yield by_outcome


def export_metrics(database: Database) -> bytes:
    registry = CollectorRegistry()
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)
    else:
        registry.register(_registry)
    registry.register(_DatabaseCollector(database))
    return generate_latest(registry)
