"""Forks in the viewer."""
