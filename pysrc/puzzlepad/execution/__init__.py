"""Builds programs with the user's own toolchains, and runs them as processes."""
