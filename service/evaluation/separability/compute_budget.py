"""A limit on operation count. Unlike a timeout, it gives the same result on every run."""

from dataclasses import dataclass

# One operation is about a nanosecond on one core. Each expensive step consumes its estimated
# operation count before it runs.
DECISION_BUDGET = 2e9
EVIDENCE_BUDGET = 6e9  # Allocated twice: to find a proof, and to refine it.


class BudgetExceededError(Exception):
    pass


@dataclass
class ComputeBudget:
    remaining: float

    def consume_operations(self, operation_count: float) -> None:
        if operation_count > self.remaining:
            raise BudgetExceededError
        self.remaining -= operation_count
