"""Infers a spec from samples, a statement and the order in which programs read."""
