"""The solo player: its own net, which knows about medals, and its own rollouts."""
