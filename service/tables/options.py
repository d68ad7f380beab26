"""Options for reading a file. They arrive as strings, in a query string or a form."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, WithJsonSchema

from service.tables.decoding import Encoding, get_encoding

# The schema lists one name for each encoding. Aliases such as cp1252 are valid too.
_EncodingLabel = Annotated[
    str,
    AfterValidator(lambda label: get_encoding(label).name),
    WithJsonSchema({"enum": list(get_args(Encoding)), "type": "string"}),
]


class TableOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    label: str | None = Field(
        None,
        description="The label column, by name or 0-based index. In training the default is the "
        "column named label, class or target, or a first column named y, else the last column.",
    )
    features: str | None = Field(
        None,
        description="The feature columns, comma-separated, by name or 0-based index. "
        "Default: all columns except the label and row names.",
    )
    ignore: str | None = Field(
        None, description="Columns to exclude, comma-separated, by name or 0-based index."
    )
    header: bool | None = Field(
        None, description="Whether the first row is a header. Default: inferred from its cells."
    )
    missing: Literal["refuse", "drop"] = Field(
        "refuse",
        description="How to handle a training row with a missing value (an empty cell, NA or ?): "
        "`refuse` rejects the file; `drop` drops the row and counts it.",
    )
    delimiter: Literal["comma", "semicolon", "tab", "pipe", "space"] | None = Field(
        None,
        description="The cell delimiter; `space` means any run of spaces and tabs. "
        "Default: inferred from the first rows.",
    )
    decimal: Literal["point", "comma"] | None = Field(
        None,
        description="The decimal separator; the other character is then the thousands separator. "
        "Default: inferred from the first rows.",
    )
    encoding: _EncodingLabel | None = Field(
        None,
        description="The text encoding. Default: the charset in the file's Content-Type, else "
        "UTF-8. A byte-order mark overrides both.",
    )
    label_case: Literal["refuse", "merge", "keep"] = Field(
        "refuse",
        description="How to handle labels that differ only by case, inner whitespace or a trailing "
        "period: `refuse` rejects the file; `merge` uses the first variant; `keep` keeps them "
        "distinct.",
    )
