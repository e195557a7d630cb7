"""Bare Acts, split into their sections."""
