"""Asking a query why, with nothing changed."""
