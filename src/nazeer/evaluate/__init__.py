"""Data sets, TREC files, measures and mined queries."""
