"""Formats measurements as Markdown tables."""

import math
import statistics
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

SERVICE = "this service"


def format_number(value: float) -> str:
    """Round to three significant digits, but keep every digit of the integer part."""
    decimal_places = max(0, 2 - math.floor(math.log10(abs(value)))) if value else 0
    return f"{value:,.{decimal_places}f}"


def format_duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{format_number(seconds * scale)} {unit}"


def format_throughput(seconds_per_request: float) -> str:
    return f"{format_number(1 / seconds_per_request)}/s"


def format_megabytes(byte_count: float) -> str:
    return f"{byte_count / 1e6:,.0f} MB"


def format_ratio(ratio: float) -> str:
    return f"{format_number(ratio)}x"


def format_result(target_met: bool) -> str:
    return "met" if target_met else "**MISS**"


def format_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


class Comparison(NamedTuple):
    workload: str
    costs: dict[str, float]  # By contender, including `SERVICE`. Lower is better.
    target: float | None = None
    stretch_goal: float | None = None
    format_cost: Callable[[float], str] = format_duration

    @property
    def ratio(self) -> float:
        best_peer_cost = min(cost for name, cost in self.costs.items() if name != SERVICE)
        return best_peer_cost / self.costs[SERVICE]


def _format_ratio_cells(
    ratio: float, target: float | None, stretch_goal: float | None = None
) -> list[str]:
    goals = [f"{goal:g}x" if goal else "" for goal in (target, stretch_goal)]
    return [format_ratio(ratio), *goals, format_result(ratio >= target) if target else ""]


def format_comparisons(rows: Sequence[Comparison], mean_target: float | None = None) -> str:
    """With `mean_target`, append a row for the geometric mean of the ratios."""
    contenders = list(dict.fromkeys([SERVICE, *(name for row in rows for name in row.costs)]))
    lines = [
        [
            row.workload,
            *(row.format_cost(row.costs[name]) if name in row.costs else "" for name in contenders),
            *_format_ratio_cells(row.ratio, row.target, row.stretch_goal),
        ]
        for row in rows
    ]
    if mean_target:
        mean = statistics.geometric_mean(row.ratio for row in rows)
        empty_cells = [""] * len(contenders)
        lines.append(["**geometric mean**", *empty_cells, *_format_ratio_cells(mean, mean_target)])
    header = ["workload", *contenders, "ratio to the best peer", "target", "stretch goal", "result"]
    return format_table(header, lines)


class Growth(NamedTuple):
    workload: str
    unit: str
    seconds_by_size: dict[int, float]  # Two entries: the small size, then the large one.
    linear: bool  # Whether the expected cost is linear in the size, rather than constant.


GROWTH_TARGET = "The target is a measured growth of at most twice the expected growth."


def format_growth_table(rows: Iterable[Growth]) -> str:
    lines = []
    for workload, unit, seconds_by_size, linear in rows:
        (small_size, small_seconds), (large_size, large_seconds) = seconds_by_size.items()
        expected_growth = large_size / small_size if linear else 1
        measured_growth = large_seconds / small_seconds
        lines.append(
            [
                workload,
                *(f"{small_size:,} {unit}", format_duration(small_seconds)),
                *(f"{large_size:,} {unit}", format_duration(large_seconds)),
                *(f"{expected_growth:g}x", format_ratio(measured_growth)),
                format_result(measured_growth <= 2 * expected_growth),
            ]
        )
    size_headers = ["small", "time", "large", "time"]
    header = ["workload", *size_headers, "expected growth", "measured growth", "result"]
    return format_table(header, lines)
