"""The Store on OpenSearch, and adding spread over Dask."""
