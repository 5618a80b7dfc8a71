"""Edition 1 of the daily puzzles. FROZEN: any change of behaviour here changes published puzzles.

It uses the rules and nothing of the solver, counts its budgets in positions, computes with whole
numbers, and sorts the moves that the rules list. Improvements belong in a new edition.
"""
