"""Exact search: an expression, put to the exact index, with excerpts from the stored text."""
