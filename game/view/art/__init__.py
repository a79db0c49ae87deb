"""Sprite sheets and small cached pictures."""
