"""The search of the pool rules.

A turn has thousands of moves, but what is drawn next depends only on the cards played and the
number milled. So `dfs` tries one move of each such kind, `targeting` chooses the targets of a
whole line afterwards, and `relaxation` rules out positions where no choice of targets could do.
"""
