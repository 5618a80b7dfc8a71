"""The fair player: it decides from what one seat can see."""
