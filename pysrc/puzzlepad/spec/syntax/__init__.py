"""Parses a spec's text into an `InputSpec`. The entry point is `parser.parse_spec`."""
