"""Reads a user's problem from its files, in the same way for the page and the command.

`layout.resolve_layout` assigns roles from paths and sizes, before any file is read.
`loader.load_package` then reads those files into a `model.ProblemPackage`.
"""
