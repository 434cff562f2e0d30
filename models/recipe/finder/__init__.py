"""How the finder is trained. models/finder.md describes it."""
