"""The features that the default ranker scores its candidates by."""
