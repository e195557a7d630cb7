"""An add that is spread over Dask workers."""
