"""The layers of the world's picture."""
