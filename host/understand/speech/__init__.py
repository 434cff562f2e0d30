"""Evidence into an act, with odds. Start at listening.py."""
