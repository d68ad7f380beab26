"""Plots the training rows on one or two features, over the model's decision regions."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from service.common import Counts, Floats
from service.learning import Model, Problem
from service.web.plots.regions import GRID_SIZE, AxisLimits, compute_axis_limits, compute_margins
from service.web.plots.rendering import FOREGROUND, GREY, render_svg, sanitize_text

_SAMPLE_SIZE = 600
_MIN_ROWS_PER_CLASS = 10


class MarkerStyle(NamedTuple):
    color: str
    marker: str


# The first two match the playground: blue squares for negative, red triangles for positive.
_CLASS_STYLES = [
    MarkerStyle("#1f62d0", "s"),
    MarkerStyle("#d62f3a", "^"),
    MarkerStyle("#14875a", "o"),
    MarkerStyle("#d98200", "D"),
    MarkerStyle("#8445c4", "v"),
    MarkerStyle("#0b93a8", "P"),
    MarkerStyle("#d1479a", "X"),
    MarkerStyle("#7d5a35", "<"),
    MarkerStyle("#7f8c00", ">"),
    MarkerStyle("#2b3350", "*"),
]
_FALLBACK_STYLE = MarkerStyle(GREY, ".")


class Series(NamedTuple):
    """One legend entry: a class, or all the classes too small to get their own style."""

    name: str
    style: MarkerStyle
    row_indices: Counts


def _select_largest_classes(problem: Problem) -> list[int]:
    class_sizes = np.bincount(problem.dataset.targets, minlength=len(problem.dataset.classes))
    return sorted(np.argsort(-class_sizes, kind="stable")[: len(_CLASS_STYLES)].tolist())


def _sample_rows(problem: Problem, class_indices: list[int]) -> Counts:
    """Sample in proportion to class size, with a minimum that keeps a rare class visible."""
    rows = np.flatnonzero(np.isin(problem.dataset.targets, class_indices))
    size = max(_MIN_ROWS_PER_CLASS, len(rows) * _SAMPLE_SIZE // problem.row_count)
    return rows if len(rows) <= size else np.random.default_rng(0).choice(rows, size, False)


def _build_series(problem: Problem, class_indices: list[int]) -> list[Series]:
    all_series = [
        Series(
            sanitize_text(problem.dataset.classes[index], 18), style, _sample_rows(problem, [index])
        )
        for index, style in zip(class_indices, _CLASS_STYLES, strict=False)
    ]
    if other_classes := [i for i in range(len(problem.dataset.classes)) if i not in class_indices]:
        all_series.append(
            Series(
                f"{len(other_classes):,} more",
                _FALLBACK_STYLE,
                _sample_rows(problem, other_classes),
            )
        )
    return all_series


def _draw_regions(axes: Axes, limits: list[AxisLimits], margins: dict[int, Floats]) -> None:
    x, y = (np.linspace(*axis_limits, GRID_SIZE) for axis_limits in limits)
    for (index, margin), style in zip(margins.items(), _CLASS_STYLES, strict=False):
        if margin.max() > 0:
            axes.contourf(
                x, y, margin, [0, np.inf], colors=style.color, alpha=0.12, gid=f"region-{index}"
            )
        if margin.min() < 0 < margin.max():
            axes.contour(
                x, y, margin, [0], colors=FOREGROUND, linewidths=1.3, zorder=3, gid=f"edge-{index}"
            )


def _format_caption(problem: Problem, columns: list[int], sample_size: int) -> str:
    row_count, fixed_count = problem.row_count, problem.encoder.column_count - len(columns)
    notes = [f"A sample: {sample_size:,} of {row_count:,} rows."] if sample_size < row_count else []
    if fixed_count:
        notes.append(f"A slice: {fixed_count:,} of the features held at the mean.")
    return "\n".join(notes)


def plot_boundary(problem: Problem, model: Model, columns: list[int]) -> bytes:
    """If `columns` has one entry, the y axis shows the class instead of a second feature."""
    X, class_indices = problem.dataset.X, _select_largest_classes(problem)
    all_series = _build_series(problem, class_indices)
    sample = np.concatenate([series.row_indices for series in all_series])
    column_limits = {column: compute_axis_limits(X[sample, column]) for column in columns}
    margins = compute_margins(model, X.mean(axis=0), column_limits, class_indices)
    limits = [*column_limits.values(), (-0.7, len(all_series) - 0.3)][:2]
    names = model.encoder.column_names
    axis_labels = [sanitize_text(names[i], 40) if names else f"feature {i}" for i in columns]

    coordinates = [
        np.column_stack([X[rows][:, columns], np.full(len(rows), series_index)])[:, :2]
        for series_index, (_, _, rows) in enumerate(all_series)
    ]
    errors = np.concatenate(coordinates)[
        model.predict(X[sample])[0] != problem.dataset.targets[sample]
    ]
    marker_size = 9 if len(sample) <= 40 else 5

    def draw_axes(axes: Axes) -> None:
        _draw_regions(axes, limits, margins)
        legend: dict[Line2D, str] = {}
        for series, points in zip(all_series, coordinates, strict=True):
            color, marker = series.style
            legend[axes.plot(*points.T, marker, c=color, ms=marker_size, mew=0)[0]] = series.name
        if len(errors):
            [rings] = axes.plot(
                *errors.T, "o", c=FOREGROUND, mfc="none", ms=1.9 * marker_size, mew=0.7
            )
            rings.set_gid("misclassified")
            legend[rings] = "misclassified"
        axes.legend(list(legend), list(legend.values()), loc="upper left", bbox_to_anchor=(1, 1))
        axes.set(
            xlim=limits[0],
            ylim=limits[1],
            xlabel=axis_labels[0],
            title=_format_caption(problem, columns, len(sample)),
        )
        if len(columns) == 2:
            axes.set_ylabel(axis_labels[1])
        else:
            axes.set_yticks(range(len(all_series)), [series.name for series in all_series])

    return render_svg("Training rows and the boundary", draw_axes)
