"""The sound card: its streams, the echo of the host's own voice, and reconnecting."""

RATE = 16000  # of everything that goes to the ear
