"""A stored judgment or provision, with what it cites and what cites it."""
