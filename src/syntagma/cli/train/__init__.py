"""`syntagma train`."""
