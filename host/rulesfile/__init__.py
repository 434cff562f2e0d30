"""Rules files: a table's own book, as TOML. See docs/players/house-rules.md."""

from host.rulesfile.check import book_from
from host.rulesfile.read import load_book
from host.rulesfile.write import book_data, dump_book, template

__all__ = ["book_data", "book_from", "dump_book", "load_book", "template"]
