"""A behaviour tree as a graph. It needs only an outline and its statuses, so it also works without a running game."""
