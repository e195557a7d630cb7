"""Checking a draft's citations and quotations against the collection."""
