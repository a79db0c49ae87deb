"""Co-op: `host` runs the game for everyone, and `guest` only shows it. A guest imports nothing of the host's."""
