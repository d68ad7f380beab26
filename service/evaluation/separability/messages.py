"""The response's `message`: what each result means, and what to try next."""

import math

from service.learning import Problem

UNDECIDED = (
    "Neither a separator nor conflicting rows were found within the compute budget. "
    'Raise `max_epochs`, or try `standardize` or `keep="best"`.'
)
CONFLICT_ROWS = "No weights classify all of `rows` correctly."
NO_CONFLICT_ROWS = "This is proved, but no conflicting rows were found within the compute budget."
UNVERIFIED = (
    "Separable in the run's arithmetic: `weights` are its last weights, and they make no update. "
    "No margin could be verified, so the separation may be due to rounding."
)
PER_CLASS = "Each class is separable from the rest. See `per_class` for each class's evidence."
ON_BOUNDARY = (
    "Separable, but these weights leave rows on the boundary, where the tie rule favours them. "
    "Training may never reach such weights; with `fit_bias=true`, no ties are needed."
)
ROUNDED = "The verified weights are rational, and `weights` are the nearest float64 values."
FIXED_THRESHOLD = (
    "Separable, but the convergence theorem does not cover a fixed threshold. If the run has not "
    "converged, raise `max_epochs`, lower `learning_rate` or use `fit_bias=true`."
)
_LARGE_MISTAKE_BOUND = 1e6


def format_separable(problem: Problem, mistake_bound: float) -> str:
    config = problem.config
    limit = (
        f"{math.floor(mistake_bound):,}" if mistake_bound < 1e12 else f"about {mistake_bound:.2g}"
    )
    text = f"Separable: from zero initial weights, the number of updates is at most {limit}."
    if not math.isfinite(mistake_bound):
        text = "Separable, but the margin is too small to bound the number of updates."
    text += " If the run has not converged, raise `max_epochs`"
    if mistake_bound > _LARGE_MISTAKE_BOUND and config.fit_bias and not problem.encoder.scaler:
        return text + ", or try `standardize`, which often needs far fewer."
    return text + "."


def format_inseparable(problem: Problem, reason: str) -> str:
    advice = format_inseparable_advice(problem) or "Check the labels, or add features."
    return f"Not separable, so training cannot converge at any `max_epochs`. {reason} {advice}"


def format_inseparable_advice(problem: Problem) -> str:
    config, degree = problem.config, problem.encoder.degree
    # An update moves the bias by 1, and the weights of large features by far more.
    has_large_features = problem.scaled.max_magnitude >= 10 * problem.scaled.unit
    return format_advice(
        {
            "`fit_bias=true`": not config.fit_bias,
            "`standardize=true`, which often leaves far fewer errors": (
                config.fit_bias and not problem.encoder.scaler and has_large_features
            ),
            '`multiclass="argmax"`': problem.is_one_vs_rest,
            f"`degree={degree + 1}` for a curved boundary": degree < 3,
            '`keep="best"` for the weights with the fewest errors': config.keep == "last",
        }
    )


def format_advice(suggestions: dict[str, bool]) -> str:
    """Empty if no suggestion applies."""
    applicable = [suggestion for suggestion, applies in suggestions.items() if applies]
    return f"Try {', or '.join(applicable)}." if applicable else ""
