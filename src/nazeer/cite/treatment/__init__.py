"""How a judgment treats the cases that it cites."""
