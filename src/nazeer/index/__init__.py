"""The inverted index: text to terms, terms to postings, and BM25 over them."""
