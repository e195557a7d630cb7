"""The opinions that make up a judgment: where each lies, who wrote it, and which side it takes."""
