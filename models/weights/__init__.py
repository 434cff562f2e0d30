"""The recipe for the weights of understanding. See models/README.md."""
