"""The result of reading any input format."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from service.common import Counts, Floats, Label


@dataclass(frozen=True)
class Table:
    """Raw input columns, and the labels if there are any."""

    X: Floats  # rows × columns: finite and C-contiguous
    y: list[Label] | Counts | None = None
    column_names: list[str] | None = None
    label_column: str | int | None = None  # Its name or, without a header, its index.
    dropped_row_count: int = 0
    source: Literal["file", "json", "tensor"] = "file"
    has_explicit_order: bool = False  # The request listed the columns in this order.

    def reorder_columns(self, indices: list[int]) -> Self:
        if indices == sorted(indices):
            return self
        return replace(
            self,
            X=self.X.take(indices, axis=1),
            column_names=self.column_names and [self.column_names[index] for index in indices],
        )

    def summarize_file(self) -> dict[str, Any] | None:
        """The `data` field of a response. None unless the table was read from a file."""
        summary = {
            "rows": len(self.X),
            "features": self.X.shape[1],
            "label": self.label_column,
            "dropped_rows": self.dropped_row_count,
        }
        return summary if self.source == "file" else None
