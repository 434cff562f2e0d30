"""All that depends on the language. There is one, English."""
