"""Generates a spec's valid inputs. `generator.py` is the entry point."""
