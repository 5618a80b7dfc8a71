"""The complete search, with its table and its bounds. Every proof comes from here."""
