"""Files to Rules: Tiled levels, enemy kinds, queries, scenarios and overrides."""
