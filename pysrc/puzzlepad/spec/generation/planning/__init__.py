"""Compiles a spec, once, into an order of drawing and the bounds of each value in that order."""
