"""Edits that make an input's values smaller, and keep them consistent with the spec."""
