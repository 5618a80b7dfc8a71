"""Training the nets by self-play, with TD(lambda)."""
