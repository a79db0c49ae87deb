"""A game on the screen, and what rides along with it."""
