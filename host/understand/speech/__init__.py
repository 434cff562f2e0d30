"""The readers of a sound, and what the ear is asked to listen for."""
