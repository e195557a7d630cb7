"""What a lawyer does after a search: read, trace citations, check a draft, write a memo."""
