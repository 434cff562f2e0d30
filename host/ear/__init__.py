"""Samples into utterances, and an utterance into evidence."""
