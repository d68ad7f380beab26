"""Plots the mistake count per epoch."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from service.common import Counts
from service.learning import Trace
from service.web.plots.rendering import AMBER, FOREGROUND, render_svg

_MAX_POINTS = 200
_MAX_MARKERS = 60


def _plot_epochs(axes: Axes, mistakes: Counts) -> None:
    marker = "o" if len(mistakes) <= _MAX_MARKERS else ""
    axes.plot(
        np.arange(1, len(mistakes) + 1),
        mistakes,
        color=FOREGROUND,
        marker=marker,
        markersize=5,
        gid="mistakes",
    )


def _plot_bins(axes: Axes, mistakes: Counts) -> None:
    """The min-max band shows values that the mean hides, such as the last epoch's 0."""
    bin_width = math.ceil(len(mistakes) / _MAX_POINTS)
    bin_starts = np.arange(0, len(mistakes), bin_width)
    bin_sizes = np.diff(bin_starts, append=len(mistakes))
    bin_centers = bin_starts + (bin_sizes + 1) / 2
    minima, maxima, sums = (
        ufunc.reduceat(mistakes, bin_starts) for ufunc in (np.minimum, np.maximum, np.add)
    )
    axes.plot(
        bin_centers,
        sums / bin_sizes,
        color=FOREGROUND,
        label=f"mean of {bin_width:,} epochs",
        gid="mistakes",
    )
    axes.fill_between(
        bin_centers, minima, maxima, color=FOREGROUND, alpha=0.2, lw=0.5, label="min to max"
    )


def plot_history(trace: Trace, epoch_count: int, status: str) -> bytes:
    computed_epochs = np.fromiter(
        map(trace.find_equivalent_epoch, range(1, epoch_count + 1)), np.int64, epoch_count
    )
    mistakes = trace.mistake_counts[computed_epochs - 1]

    def draw_axes(axes: Axes) -> None:
        (_plot_epochs if epoch_count <= _MAX_POINTS else _plot_bins)(axes, mistakes)
        if trace.cycle:
            start_epoch, period = trace.cycle
            axes.axvspan(
                start_epoch + 0.5,
                epoch_count + 0.5,
                color=AMBER,
                alpha=0.12,
                lw=0,
                label=f"cycle of period {period:,}",
            )
        if axes.get_legend_handles_labels()[0]:
            axes.figure.legend(loc="outside lower center", ncols=3)
        max_mistakes = max(1, int(mistakes.max()))
        axes.set(
            title=f"{status.capitalize()}. Epochs: {epoch_count:,}. Updates: {mistakes.sum():,}.",
            xlabel="epoch",
            ylabel="mistakes",
            ylim=(-0.04 * max_mistakes, 1.08 * max_mistakes),
        )
        axes.grid(axis="y", alpha=0.3)
        for axis in axes.xaxis, axes.yaxis:
            axis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
            axis.set_major_formatter("{x:,.0f}")

    return render_svg("Mistakes in each epoch", draw_axes)
