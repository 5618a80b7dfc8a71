"""The search of a user's own game: depth-first search, A* and retrograde analysis."""
