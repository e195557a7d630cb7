"""Exact search: an expression, to candidates from the postings, verified on the stored text."""
