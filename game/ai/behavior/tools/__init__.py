"""Tools around trees: Groot2's palette, the node reference, and runs with no game."""
