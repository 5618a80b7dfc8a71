"""One function over many items, in processes or on a Dask cluster."""
