"""The search of the pool rules.

A turn has thousands of moves, but what is drawn next depends only on the cards played and the
number milled. So `_search` tries one move of each such kind, `_aiming` chooses the targets of a
whole line afterwards, and `_relaxation` rules out positions where no choice of targets could do.
"""
