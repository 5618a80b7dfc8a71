"""The search of the official rules: beams find lines, and a complete search proves."""
