"""Finds the order in which a program reads its input. The program is parsed, and never run."""
