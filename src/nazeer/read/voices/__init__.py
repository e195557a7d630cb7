"""Whose words each stretch of a judgment is."""
