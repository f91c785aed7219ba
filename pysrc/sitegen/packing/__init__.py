"""Turns our wheel into the files that a page starts from, inside Pyodide under Node."""
