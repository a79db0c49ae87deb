"""Floors: entering one, its props, and bringing enemies and players into it."""
