"""Tables from files and back: `read_table` and `write_csv`. docs/files.md has the rules."""

from trees.files.options import Doubt
from trees.files.read import read_table
from trees.files.write import write_csv

__all__ = ["Doubt", "read_table", "write_csv"]
