"""The search of any deterministic game, and what is built on searches of every kind."""
