"""Word forms and their lemmas."""
