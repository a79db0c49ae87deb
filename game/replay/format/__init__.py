"""The layout of a replay file. See docs/replay-format.md."""
