"""The recipe for the weights of understanding. See models/weights.md."""
