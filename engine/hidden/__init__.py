"""Hidden information: what a seat knows, and games at a real table."""
