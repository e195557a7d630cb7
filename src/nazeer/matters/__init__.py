"""Matters: the facts, searches and shortlist that a user keeps under a name."""
