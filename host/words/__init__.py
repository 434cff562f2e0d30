"""English: spellings, sounds, rhymes, answers, categories and first names."""
