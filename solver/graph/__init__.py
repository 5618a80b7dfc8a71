"""The winning lines of an endgame, as a graph."""
