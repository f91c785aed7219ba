"""Judges a run against the reference, a stored answer or the checker, and attributes failures."""
