"""Describe a legal situation; get the judgments and provisions that bear on it."""
