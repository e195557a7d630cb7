"""Terms, postings, citation links and storage."""
