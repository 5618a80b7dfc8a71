"""The official rules in compiled form: bitboards, move generation and making a move."""
