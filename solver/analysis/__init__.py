"""What users ask about a position: solve, hint, review and discard."""
