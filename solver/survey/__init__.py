"""Many deals at once: survey files, their summaries, and Dask."""
