"""Draws the values of one input by a plan."""
