"""Runs the user's generators, and records or replays their random choices."""
