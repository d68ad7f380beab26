"""A run's plots. Matplotlib is slow to import, so each view imports its plot when called."""

from functools import partial

from pydantic import Field

from service.api.routes.runs import load_run
from service.api.routing import Request, Response, register_route
from service.api.schemas.requests import Query
from service.common import InvalidInputError, format_value, format_values
from service.features import Encoder
from service.store.records import decode_model

SVG = "image/svg+xml"
_NO_SCRIPTS = [
    ("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; sandbox")
]

_register = partial(
    register_route, "GET", tag="pictures", scope="read", responses={200: SVG}, errors=(409,)
)


class BoundaryQuery(Query):
    features: str | None = Field(
        None,
        description="The features on the x and y axes, comma-separated, by name or by index from "
        "0. Default: the first two.",
    )


@_register("/models/{ref}/boundary.svg", operation_id="draw_boundary", query=BoundaryQuery)
def draw_boundary(request: Request, ref: str, query: BoundaryQuery) -> Response:
    """Draw the training rows and the boundary.

    Features that are not on an axis are held at their means.
    """
    from service.web.plots.boundary import plot_boundary

    record, replay = load_run(request, ref)
    svg = plot_boundary(
        replay.problem, decode_model(record), _parse_columns(replay.problem.encoder, query.features)
    )
    return Response(svg, 200, SVG, _NO_SCRIPTS)


@_register("/models/{ref}/history.svg", operation_id="draw_history")
def draw_history(request: Request, ref: str) -> Response:
    """Draw the mistakes of each epoch."""
    from service.web.plots.history import plot_history

    record, replay = load_run(request, ref)
    return Response(
        plot_history(replay.trace, replay.epoch_count, str(record.status)), 200, SVG, _NO_SCRIPTS
    )


def _parse_columns(encoder: Encoder, text: str | None) -> list[int]:
    if text is None:
        return [0, 1][: encoder.column_count]
    names = encoder.column_names or []
    indices = {str(index): index for index in range(encoder.column_count)}
    indices |= {name: index for index, name in enumerate(names)}
    keys = [key if key in indices else key.strip() for key in text.split(",")]
    for key in keys:
        if key not in indices:
            choices = f"an index from 0 to {encoder.column_count - 1}"
            choices += f", or one of {format_values(names)}" if names else ""
            raise InvalidInputError(
                f"There is no feature {format_value(key)}. Give {choices}.", "/features"
            )
    columns = [indices[key] for key in keys]
    if len(columns) > 2 or len(set(columns)) < len(columns):
        raise InvalidInputError(
            "Give one feature, or two different ones, as in features=0,1.", "/features"
        )
    return columns
