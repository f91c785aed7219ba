"""Infers a layout and guesses constraints from sample inputs alone."""
