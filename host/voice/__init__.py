"""Sentences and short sounds, as float32 mono samples."""

RATE = 22050
