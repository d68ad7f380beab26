"""Shared by all plots: the style, SVG output, and sanitizing of user-provided text."""

import io
import threading
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

FOREGROUND, GREY, AMBER = "#1c2433", "#7b8494", "#b86e00"
_STYLE: dict[str, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "perceptron",  # Makes the output deterministic.
    "text.parse_math": False,
    "font.size": 11,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "text.color": FOREGROUND,
    "axes.edgecolor": GREY,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}
_RENDER_LOCK = threading.Lock()  # Matplotlib's settings and fonts are shared by all threads.

# The SVG viewer renders the text with its own fonts.
warnings.filterwarnings("ignore", r"Glyph \d+ .* missing from font")


def sanitize_text(value: object, max_length: int) -> str:
    """Truncate a name or label to `max_length`, and replace characters that XML forbids."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = text if len(text) <= max_length else text[: max_length - 1] + "…"
    return "".join(character if character.isprintable() else " " for character in text)


def render_svg(title: str, draw_axes: Callable[[Axes], None]) -> bytes:
    svg = io.BytesIO()
    with _RENDER_LOCK, matplotlib.style.context(["default", _STYLE]):
        figure = Figure(figsize=(7.2, 5), layout="constrained")
        draw_axes(figure.add_subplot())
        figure.savefig(
            svg,
            format="svg",
            metadata={"Title": title} | dict.fromkeys(["Creator", "Date", "Format", "Type"]),
        )
    return svg.getvalue()
