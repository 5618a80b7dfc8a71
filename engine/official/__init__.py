"""The official rules as Python objects: options, moves, positions, and their wording."""
