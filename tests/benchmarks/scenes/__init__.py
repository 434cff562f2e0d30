"""Real answers are not lone words: `uv run python -m tests.benchmarks.scenes`. See docs/measurements.md."""
