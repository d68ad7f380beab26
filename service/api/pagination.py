"""Pages of a run's history and steps. A page that would be too large or too slow is shortened."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from service.api.schemas.requests import DEFAULT_PAGE_SIZE, HistoryQuery, StepsQuery
from service.common import InvalidInputError, Limits
from service.learning import Problem, Replay, Step, weights

# However few numbers an item has, building it costs about as much as serializing this many.
_MIN_NUMBERS_PER_EPOCH, _MIN_NUMBERS_PER_STEP = 10, 100


class Page(NamedTuple):
    items: list[dict[str, Any]]
    next_after: int | None  # The epoch or step that the next page starts after, if there is one.


def format_next_url(model_id: str, resource: str, query: HistoryQuery, page: Page) -> str | None:
    """Uses the id, since a name may move to another version between pages."""
    params = query.model_dump(exclude_defaults=True) | {"after": page.next_after}
    return f"/models/{model_id}/{resource}?{urlencode(params).lower()}" if page.next_after else None


def build_history_page(
    replay: Replay, query: HistoryQuery, limits: Limits, unpaged: bool = False
) -> Page:
    """With `unpaged`, returns every epoch or raises."""
    problem, remaining = replay.problem, max(0, replay.epoch_count - query.after)
    item_size = max(_MIN_NUMBERS_PER_EPOCH, problem.initial_weights.size)
    count = min(remaining, _compute_page_size(query, item_size, limits, unpaged))
    if not replay.has_snapshots(query.after + 1, count):
        count = min(count, max(1, limits.max_request_work // problem.operations_per_epoch))
    if unpaged and count < remaining:
        raise _build_too_long_error(limits)
    mistake_counts, history = replay.compute_history(query.after + 1, count)
    if problem.vector_count == 1:
        history = history[:, 0]
    epochs = range(query.after + 1, query.after + 1 + count)
    columns = epochs, mistake_counts.tolist(), history[..., :-1].tolist(), history[..., -1].tolist()
    items = [
        {"epoch": epoch, "mistakes": mistake_count, "weights": vector, "bias": bias}
        for epoch, mistake_count, vector, bias in zip(*columns, strict=True)
    ]
    return Page(items, query.after + count if count < remaining else None)


def build_steps_page(
    replay: Replay, query: StepsQuery, limits: Limits, unpaged: bool = False
) -> Page:
    """With `unpaged`, returns every step or raises."""
    problem, visit_count = replay.problem, replay.problem.visits_per_epoch
    item_size = max(_MIN_NUMBERS_PER_STEP, problem.initial_weights.size + problem.feature_count)
    page_size = _compute_page_size(query, item_size, limits, unpaged)
    if unpaged and query.epoch is None:
        min_updated = replay.trace.count_updates(replay.epoch_count) // problem.vector_count
        step_count = min_updated if query.updated else replay.epoch_count * visit_count
        if step_count - query.after > page_size:
            raise _build_too_long_error(limits)
    skipped = max(query.after, ((query.epoch or 1) - 1) * visit_count)
    after_epoch, first_visit = divmod(skipped, visit_count)
    items: list[dict[str, Any]] = []
    for step in replay.iter_steps(after_epoch + 1, first_visit, query.epoch, query.updated):
        operations = (step.epoch - items[0]["epoch"]) * problem.operations_per_epoch if items else 0
        if len(items) == page_size or operations > limits.max_request_work:
            if unpaged:
                raise _build_too_long_error(limits)
            return Page(items, items[-1]["step"])
        items.append(_serialize_step(step, problem))
    return Page(items, None)


def _serialize_step(step: Step, problem: Problem) -> dict[str, Any]:
    classes = problem.dataset.classes
    return {
        "step": (step.epoch - 1) * problem.visits_per_epoch + step.visit + 1,
        "epoch": step.epoch,
        "row": step.row,
        "x": step.features.tolist(),
        "label": classes[problem.dataset.targets[step.row]],
        "score": weights.serialize_per_vector(step.scores),
        "prediction": classes[step.prediction],
        "updated": step.updated,
        **weights.serialize_weights(step.weights),
        "score_after": weights.serialize_per_vector(step.scores_after),
        "angle": weights.serialize_per_vector(step.angles),
        "angle_after": weights.serialize_per_vector(step.angles_after),
    }


def _compute_page_size(query: HistoryQuery, item_size: int, limits: Limits, unpaged: bool) -> int:
    capacity = max(1, limits.max_reply_cells // item_size)
    return capacity if unpaged else min(capacity, query.limit or DEFAULT_PAGE_SIZE)


def _build_too_long_error(limits: Limits) -> InvalidInputError:
    return InvalidInputError(
        f"The full list exceeds {limits.describe_limit('max_reply_cells')}, or is too slow to "
        "replay in one request. Request pages with `limit` and `after`.",
        "/limit",
    )
