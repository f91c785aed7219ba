"""Reads the sentences of a Korean statement."""
