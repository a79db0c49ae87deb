"""The painters of the built-in tileset."""
