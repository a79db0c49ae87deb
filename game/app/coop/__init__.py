"""Co-op in the window: the menu, the lobbies, and a PlayScene each for the host and a guest."""
