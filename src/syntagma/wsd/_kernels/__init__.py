"""The compiled comparison of contexts with glosses."""
