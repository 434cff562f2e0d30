"""The conversation: what could be said now, evidence into a move or a question, and events into sentences."""
