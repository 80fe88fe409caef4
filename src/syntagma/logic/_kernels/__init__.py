"""The compiled core of the term language."""
