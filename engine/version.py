"""The release number. Raise it with each release: surveys, Dask and npm go by it."""

VERSION = "0.2.0"
