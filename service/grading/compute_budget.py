"""The operations and array elements that one grading request may still use."""

from service.common import InvalidInputError, Limits


class ComputeBudget:
    """Counts multiplications instead of seconds, so that a rejection is deterministic."""

    def __init__(self, limits: Limits, fraction: float = 1.0) -> None:
        self.limits = limits
        self.remaining_operations = int(limits.max_request_work * fraction)
        self.remaining_elements = int(limits.max_cells * fraction)

    def consume_operations(self, operation_count: int) -> None:
        self.remaining_operations -= operation_count
        if self.remaining_operations < 0:
            raise self._build_error("max_request_work")

    def reserve_elements(self, element_count: int) -> None:
        self.remaining_elements -= element_count
        if self.remaining_elements < 0:
            raise self._build_error("max_cells")

    def _build_error(self, limit_name: str) -> InvalidInputError:
        return InvalidInputError(
            f"Grading this request would exceed {self.limits.describe_limit(limit_name)}. Lower "
            "`max_epochs`, use fewer rows or decimal places, or send fewer `answers` per request.",
            "/problem",
        )
