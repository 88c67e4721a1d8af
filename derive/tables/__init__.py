"""CSV and xlsx, in and out."""

from derive.tables.reading import Table, read_table
from derive.tables.rows import Row
from derive.tables.writing import ENDINGS, Value, check_ending, write_table

__all__ = ["ENDINGS", "Row", "Table", "Value", "check_ending", "read_table", "write_table"]
