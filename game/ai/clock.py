"""Agents run on a fixed timestep. Schedules and budgets count its ticks, never the wall clock."""

__all__ = ["TICKS_PER_SECOND"]

TICKS_PER_SECOND = 60
