"""The open-card value nets: what they see, how they score whole turns, and their training."""
