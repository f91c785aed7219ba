"""The build's steps. Not part of the wheel."""
