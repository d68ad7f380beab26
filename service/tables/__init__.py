"""Reads every input format as a `Table`, and writes rows as CSV."""

from service.tables.table import Table

__all__ = ["Table"]
