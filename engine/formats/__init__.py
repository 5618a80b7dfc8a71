"""Game files, typed and JSON, and reading and writing files safely."""
