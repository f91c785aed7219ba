"""Types and text functions that every other package shares. It imports none of them."""
