"""An offline voice host for the card game Kings Cup."""
