"""Mentions of cases: their names, their reporter citations, and which of them mean one case."""
