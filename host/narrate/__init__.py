"""Events into sentences."""
