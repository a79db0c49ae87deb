"""Menus and other screens around a game."""
