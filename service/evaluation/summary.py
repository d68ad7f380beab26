"""A finished run's metrics, and the message that explains them."""

from typing import Any, NamedTuple

from service.evaluation.metrics import count_training_errors
from service.evaluation.separability import is_separable, messages
from service.learning import MAX_EPOCHS, Model, Problem, Trainer, TrainingResult


class TrainingSummary(NamedTuple):
    model: Model
    status: str
    metrics: dict[str, Any]  # Fields of the model's JSON.


def summarize_run(trainer: Trainer, result: TrainingResult, seconds: float) -> TrainingSummary:
    problem = trainer.problem
    error_count = count_training_errors(problem, result.model)
    separable = is_separable(problem, result)
    if result.converged:
        sentences = [_describe_convergence(trainer, result)]
    else:
        sentences = _describe_oscillation(problem, result, separable)
    if result.converged != (error_count == 0):
        sentences.append(_explain_error_count(problem, result, error_count))
    metrics = {
        "message": " ".join(filter(None, sentences)),
        "epochs": result.epoch_count,
        "updates": result.update_count,
        "training_errors": error_count,
        "train_seconds": round(seconds, 7),
        "cycle": result.cycle and result.cycle._asdict(),
        "separable": separable,
    }
    if result.row_updates is not None:
        counts = result.row_updates.tolist()
        metrics["updates_per_row"] = counts[0] if len(counts) == 1 else counts
    return TrainingSummary(
        result.model, "converged" if result.converged else "oscillating", metrics
    )


def _format_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _describe_convergence(trainer: Trainer, result: TrainingResult) -> str:
    prefix = f"Converged after {_format_count(result.update_count, 'update')}"
    if trainer.trace.mistake_counts[-1] == 0:
        return f"{prefix}: epoch {result.epoch_count:,} made no mistake."
    return f"{prefix}: the weights at `max_epochs`, {result.epoch_count:,}, make no mistake."


def _describe_boundary(problem: Problem) -> str:
    if problem.encoder.degree > 1:
        shape = f"boundary of degree {problem.encoder.degree}"
    else:
        shape = "line" if problem.feature_count <= 2 else "hyperplane"
    return shape if problem.config.fit_bias else f"{shape} with the bias held fixed"


def _describe_cycle(result: TrainingResult) -> str:
    if result.cycle is None:
        return f"the run still makes mistakes after {_format_count(result.epoch_count, 'epoch')}"
    start, period = result.cycle
    since = f"from epoch {start:,} on" if start else "from the start"
    if period == 1:
        return f"{since}, every epoch ends on the same weights"
    return f"{since}, the weights repeat every {period:,} epochs"


def _describe_oscillation(
    problem: Problem, result: TrainingResult, separable: bool | None
) -> list[str]:
    config = problem.config
    boundary, observation = _describe_boundary(problem), _describe_cycle(result)
    if separable is False:
        subject = "one of the classes from the rest" if problem.is_one_vs_rest else "these rows"
        return [
            f"No {boundary} separates {subject}: {observation}.",
            "A higher `max_epochs` will not help.",
            messages.format_inseparable_advice(problem),
        ]

    subject = "each class from the rest" if problem.is_one_vs_rest else "these rows"
    if separable:
        finding = f"A {boundary} separates {subject}, but {observation}."
    else:
        finding = (
            f"Whether a {boundary} separates {subject} could not be decided, and {observation}."
        )
    suggestions = {
        "a higher `max_epochs`": not result.cycle and config.max_epochs < MAX_EPOCHS,
        "`standardize=true`": config.fit_bias and not problem.encoder.scaler,
        "`fit_bias=true`": not config.fit_bias,
        '`keep="best"`': not separable and config.keep == "last",
    }
    if result.cycle and not problem.scaled.is_exact:
        finding += " A cycle in float64 can come from rounding alone."
    return [finding, messages.format_advice(suggestions)]


def _explain_error_count(problem: Problem, result: TrainingResult, error_count: int) -> str:
    config = problem.config
    outcome = f"misclassify {_format_count(error_count, 'row') if error_count else 'no row'}"
    if config.keep != "last":
        kind = "averaged" if config.keep == "average" else "best"
        return f"The status is about the last weights; the {kind} ones, which are kept, {outcome}."
    if not result.converged and problem.is_one_vs_rest:
        return "Even so, the highest score selects the correct class for every row."
    if not result.converged and config.tie == "mistake":
        return "Every row is predicted correctly, but a score of 0 is a mistake in training."
    return f"Converted from z-scores, with rounding, the weights {outcome}."
