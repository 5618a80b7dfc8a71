"""What to discard for damage, as CP-SAT models."""
