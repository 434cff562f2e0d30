"""The recipe for the reader of plain words. See models/README.md."""
