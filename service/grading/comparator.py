"""Finds the first mismatch between a part of an answer and one run."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from service.common import Floats
from service.grading.answer_parser import Answer, Part
from service.grading.run_trace import RunTrace
from service.jit import compile_kernel


class Mismatch(NamedTuple):
    """`item_number` and `detail` apply only to `history` and `steps`."""

    expected: Any
    item_number: int = 0  # Of the first incorrect item, from 1.
    detail: str = ""  # That item's incorrect fields, or "missing" or "extra".


@compile_kernel
def is_close(actual: Floats, expected: Floats, tolerance: float) -> bool:
    """Compare the first `len(actual)` elements, within `tolerance` plus a few ulps."""
    mismatches = 0
    for j in range(len(actual)):
        mismatches += not abs(actual[j] - expected[j]) <= tolerance + 2.0**-50 * abs(expected[j])
    return mismatches == 0


@compile_kernel
def mark_close_vectors(
    actual: Floats, vectors: Floats, tolerance: float, out: NDArray[np.bool_]
) -> None:
    for i in range(len(vectors)):
        out[i] = is_close(actual, vectors[i], tolerance)


@compile_kernel
def _count_matching_prefix(actual: Floats, expected: Floats, tolerance: float) -> int:
    count, max_count = 0, min(len(actual), len(expected))
    while count < max_count and is_close(actual[count], expected[count], tolerance):
        count += 1
    return count


class Comparator:
    def __init__(self, vector_count: int, tolerance: float, step_size: float) -> None:
        self._bias_index = -vector_count  # Of the first bias in a flattened vector.
        self.tolerance = tolerance
        self._zero_threshold = 1e-9 * step_size  # Rounding residue of a weight that is exactly 0.

    def find_mismatch(self, answer: Answer, part: Part, run: RunTrace) -> Mismatch | None:
        """Return None if `part`, which must have been parsed, matches `run`."""
        final = run.final_vector
        match part:
            case "weights":
                matches = self._has_matching_weights(answer, final)
                return None if matches else Mismatch(self._serialize_vector(final)["weights"])
            case "bias":
                matches = is_close(answer.bias, final[self._bias_index :], self.tolerance)
                return None if matches else Mismatch(self._serialize_vector(final)["bias"])
            case "status":
                return _compare_values(answer.status, run.status)
            case "epochs":
                return _compare_values(answer.epoch_count, run.epoch_count)
            case "updates":
                return _compare_values(answer.update_count, run.update_count)
            case "history":
                return self._compare_history(answer, run)
            case "steps":
                assert answer.steps is not None
                return self._compare_steps(answer.steps, run)

    def _serialize_vector(self, vector: Floats) -> dict[str, Any]:
        weights, biases = vector[: self._bias_index], vector[self._bias_index :].tolist()
        if len(biases) == 1:
            return {"weights": weights.tolist(), "bias": biases[0]}
        return {"weights": weights.reshape(len(biases), -1).tolist(), "bias": biases}

    def _has_matching_weights(self, answer: Answer, expected: Floats) -> bool:
        assert answer.weights is not None
        if not is_close(answer.weights, expected, self.tolerance):
            return False
        # At any tolerance, an all-zero answer matches only if the expected weights are zero.
        return bool(
            answer.weights.any()
            or (answer.bias is not None and answer.bias.any())
            or np.abs(expected[: self._bias_index]).max() <= self._zero_threshold
        )

    def _describe_incorrect_fields(self, actual: Floats, expected: Floats) -> str:
        if is_close(actual[: self._bias_index], expected, self.tolerance):
            return "bias"
        biases = actual[self._bias_index :], expected[self._bias_index :]
        return "weights" if is_close(*biases, self.tolerance) else "weights and bias"

    def _compare_history(self, answer: Answer, run: RunTrace) -> Mismatch | None:
        vectors, expected_vectors = answer.epoch_end_vectors, run.epoch_end_vectors
        # The index of the first epoch that does not match.
        index, detail = min(answer.history_length, run.epoch_count), ""
        if vectors is not None:
            prefix_length = _count_matching_prefix(vectors, expected_vectors, self.tolerance)
            if prefix_length < index:
                index = prefix_length
                detail = self._describe_incorrect_fields(vectors[index], expected_vectors[index])
        if answer.mistake_counts is not None:
            pairs = zip(answer.mistake_counts, run.mistake_counts[:index].tolist(), strict=False)
            for i, (actual_count, expected_count) in enumerate(pairs):
                if actual_count != expected_count:
                    index, detail = i, "number of mistakes"
                    break
        if index == run.epoch_count:
            return None if index == answer.history_length else Mismatch(None, index + 1, "extra")
        expected = {
            "mistakes": int(run.mistake_counts[index]),
            **self._serialize_vector(expected_vectors[index]),
        }
        return Mismatch(expected, index + 1, detail or "missing")

    def _compare_steps(self, steps: Floats, run: RunTrace) -> Mismatch | None:
        """`steps` may begin with the initial vector, as hand-computed tables often do."""
        mismatch = self._compare_alignments(steps, run)
        if mismatch and len(steps) and is_close(steps[0], run.trajectory[0], self.tolerance):
            shifted = self._compare_alignments(steps[1:], run)
            if shifted is None or shifted.item_number > mismatch.item_number:
                return shifted and shifted._replace(item_number=shifted.item_number + 1)
        return mismatch

    def _compare_alignments(self, steps: Floats, run: RunTrace) -> Mismatch | None:
        """Return the later mismatch of the per-update and per-visit alignments."""
        # The trace is longer than the longest answer, so no answer reaches a truncated trace's end.
        per_update = self._compare_vectors(steps, run.trajectory[1:], len(run.update_visits))
        if per_update is None:
            return None
        visit_count = run.visit_count
        if run.converged and run.update_visits.max(initial=0) < len(steps):
            visit_count = min(visit_count, len(steps))  # Visits after the last update are optional.
        visit_vectors = run.get_visit_vectors(min(len(steps) + 1, visit_count))
        per_visit = self._compare_vectors(steps, visit_vectors, visit_count)
        if per_visit is None:
            return None
        # Break a tie by the alignment whose length is closer to the answer's.
        visit_rank = per_visit.item_number, -abs(len(steps) - visit_count)
        update_rank = per_update.item_number, -abs(len(steps) - run.update_count)
        return per_visit if visit_rank > update_rank else per_update

    def _compare_vectors(
        self, steps: Floats, expected: Floats, expected_length: int
    ) -> Mismatch | None:
        index = _count_matching_prefix(steps, expected, self.tolerance)
        if index == expected_length:
            return None if index == len(steps) else Mismatch(None, index + 1, "extra")
        detail = (
            self._describe_incorrect_fields(steps[index], expected[index])
            if index < len(steps)
            else "missing"
        )
        return Mismatch(self._serialize_vector(expected[index]), index + 1, detail)


def _compare_values(actual: object, expected: object) -> Mismatch | None:
    return None if actual == expected else Mismatch(expected)
