"""Changing a running game: sliders, reloaded files and saved scenes."""
