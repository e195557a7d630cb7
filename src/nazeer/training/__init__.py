"""Fitting what the default ranker ships with, on queries mined from judgments."""
