"""What is true of a position: searches, bounds, evaluation, discards, hints and surveys."""
