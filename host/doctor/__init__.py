"""`kings-cup doctor`: checks the sound and the hearing at a table, and says what to change."""
