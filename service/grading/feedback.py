"""Messages for students. None quotes their input, or shows an expected value without `reveal`."""

import json

from service.grading.answer_parser import Part
from service.grading.bug_patterns import BugCode
from service.grading.comparator import Mismatch

_SUBJECTS: dict[Part, str] = {
    "weights": "Your weights are",
    "bias": "Your bias is",
    "status": "Your status is",
    "epochs": "Your number of epochs is",
    "updates": "Your number of updates is",
    "history": "Your history is",
    "steps": "Your steps are",
}
_HINTS: dict[Part, str] = {
    "status": " A run has converged when its final weights would make no update on any row.",
    "epochs": " A final pass with no mistake counts as an epoch.",
}
# When several bug patterns match, they are reported in this order.
BUG_DESCRIPTIONS: dict[BugCode, str] = {
    "tie_rule": "treats a score of exactly 0 differently from this problem's rule",
    "zero_one_labels": "uses the labels 0 and 1 as the sign of an update, so that the negative "
    "class never changes the weights",
    "flipped_sign": "updates in the wrong direction, away from the row's label",
    "one_sided": "updates only on a negative row that it predicts as positive, and never on a "
    "positive row that it predicts as negative",
    "bias_frozen": "never updates the bias",
    "bias_sign": "updates the bias in the wrong direction",
    "bias_per_feature": "updates the bias once for each feature instead of once for each mistake",
    "stale_scores": "scores every row with the weights from the start of the epoch, instead of "
    "the latest weights",
    "restarts": "goes back to the first row after each update, instead of on to the next",
    "step_size": "takes steps of the wrong size, by ignoring the learning rate or by a factor of "
    "two",
    "stopped_early": "stops too early, before an epoch with no mistake and before `max_epochs`",
    "bias_position": "reports the bias and the weights in a different order",
}

SEPARATES_ROWS = "Your weights and bias classify every row correctly."
NEEDS_WEIGHTS_AND_BIAS = (
    "Weights and bias are checked together, and one of them is missing or invalid."
)
BIAS_IS_FIXED = "In this problem the bias stays at its initial value."


def format_correct(part: Part) -> str:
    return f"{_SUBJECTS[part]} correct."


def format_missing(part: Part) -> str:
    return f"Your answer has no `{part}`."


def format_misclassified(row_index: int) -> str:
    return f"Your weights and bias misclassify row {row_index} (counting rows from 0)."


def format_mismatch(part: Part, mismatch: Mismatch, reveal: bool) -> str:
    item = f"{'step' if part == 'steps' else 'epoch'} {mismatch.item_number}"
    if not mismatch.item_number:
        message = f"{_SUBJECTS[part]} incorrect.{_HINTS.get(part, '')}"
    elif mismatch.detail == "missing":
        message = f"{_SUBJECTS[part]} incomplete: {item} is missing."
    elif mismatch.detail == "extra":
        message = f"{_SUBJECTS[part]} too long: the run has ended before {item}."
    else:
        message = f"{_SUBJECTS[part]} first incorrect at {item}, in the {mismatch.detail}."
    if reveal and mismatch.expected is not None:
        return f"{message} Expected {json.dumps(mismatch.expected)}."
    return message


def format_diagnosis(codes: list[BugCode]) -> str:
    descriptions = "; or one that ".join(BUG_DESCRIPTIONS[code] for code in codes)
    subject = "Your numbers" if len(codes) == 1 else "Several bugs produce your numbers. They"
    return f"{subject} match a perceptron that {descriptions}."
