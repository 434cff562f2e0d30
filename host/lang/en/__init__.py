"""English: what players and the host say, and how words are spelled, sound, rhyme and repeat."""
