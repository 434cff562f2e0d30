"""The rules. No sound, clock, file or randomness of its own."""
