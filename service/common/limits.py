"""Limits on one request. Each is a setting, which its error message names."""

from pydantic import BaseModel, Field, PositiveInt

from service.common.errors import InvalidInputError


class Limits(BaseModel):
    max_body_bytes: PositiveInt = Field(256 * 2**20, description="bytes in a request body")
    max_rows: PositiveInt = Field(1_000_000, description="rows")
    max_features: PositiveInt = Field(10_000, description="features")
    max_cells: PositiveInt = Field(50_000_000, description="cells")
    max_classes: PositiveInt = Field(1_000, description="classes")
    max_nesting: PositiveInt = Field(16, description="levels of nesting")
    max_other_values: PositiveInt = Field(10_000_000, description="JSON values outside X")
    max_work: PositiveInt = Field(10**14, description="multiplications in a run")
    max_request_work: PositiveInt = Field(10**10, description="multiplications in a request")
    max_reply_cells: PositiveInt = Field(10_000_000, description="numbers in a response")
    max_run_seconds: PositiveInt = Field(3600, description="seconds of training in a run")
    max_waiting_runs: PositiveInt = Field(1_000, description="unfinished runs in a space")

    def describe_limit(self, name: str) -> str:
        unit = Limits.model_fields[name].description
        return f"the limit of {getattr(self, name):,} {unit} (PERCEPTRON_{name.upper()})"

    def check_limit(self, name: str, amount: int, pointer: str | None = None) -> None:
        if amount > getattr(self, name):
            raise InvalidInputError(f"{amount:,} exceeds {self.describe_limit(name)}.", pointer)

    def check_shape(self, row_count: int, feature_count: int, pointer: str | None = "/X") -> None:
        self.check_limit("max_rows", row_count, pointer)
        self.check_limit("max_features", feature_count, pointer)
        self.check_limit("max_cells", row_count * feature_count, pointer)
