"""Mentions of sections, articles and rules, and the Act that each belongs to."""
