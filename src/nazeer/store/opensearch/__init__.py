"""The Store on OpenSearch."""
