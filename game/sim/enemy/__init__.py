"""Outflank's enemies: their kinds, bodies and abilities."""
