"""A note of chosen authorities: what it says, then each format in which it is written."""
