"""The host's side of the evening: open questions, corrections, second tries and clocks."""
