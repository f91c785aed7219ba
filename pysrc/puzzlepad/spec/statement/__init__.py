"""Turns a pasted statement, in any markup, into plain sentences, samples and limits."""
