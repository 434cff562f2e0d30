"""How the finder is trained. models/README.md describes it."""
