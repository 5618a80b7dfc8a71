"""What is worth playing: daily deals, endgames, grades and pages."""
