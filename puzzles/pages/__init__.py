"""Self-contained HTML pages for puzzles, solutions and reviews."""
