"""Search of games with an opponent: minimax values, with proved bounds."""
