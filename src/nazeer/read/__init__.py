"""Files to judgments and statutes."""
