"""Damage, and shots in flight."""
