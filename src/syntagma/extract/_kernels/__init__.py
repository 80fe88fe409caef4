"""Compiled walks over dependency trees."""
