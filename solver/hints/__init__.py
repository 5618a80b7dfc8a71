"""Hints and reviews with every card known, for any game."""
