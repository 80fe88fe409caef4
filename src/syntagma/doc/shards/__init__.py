"""Analysed documents in a folder of numbered files, as `syntagma batch` leaves them."""
