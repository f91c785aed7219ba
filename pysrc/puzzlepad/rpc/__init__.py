"""The requests that the page sends to the backend worker."""
