"""Text to provisions and case citations, with spans and treatment."""
