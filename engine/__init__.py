"""What the game is: cards, deals, positions, moves, views and game files."""
