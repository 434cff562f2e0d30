"""Trains the shipped head further, on recorded people. It needs no GPU."""
