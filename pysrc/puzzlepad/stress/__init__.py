"""Stress testing of a user's problem, given as files: generators, a reference and other helpers."""
