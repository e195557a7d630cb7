"""Where a collection is kept: the Store protocol, in a folder or on OpenSearch."""
