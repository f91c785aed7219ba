"""Reads the sentences of an English statement."""
