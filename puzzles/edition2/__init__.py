"""Edition 2 of the daily puzzles. FROZEN: any change of behaviour here changes published puzzles.

It uses the rules and the frozen parts of edition 1, and nothing of the solver. It counts budgets
in positions, computes exactly, and does not depend on the order in which the rules list moves.
"""
