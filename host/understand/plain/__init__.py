"""Plain words: whatever is said that is not in the phrasebook."""
