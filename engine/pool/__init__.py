"""The pool rules: the whole court lies face up, and the team shares one pool of health."""
