"""The coach: what a move does, why it beats another, and what a game owed to luck."""
