"""Scenarios at run time: scripted players, expectations, and saving a moment as one."""
