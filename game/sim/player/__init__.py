"""The players: input, movement, weapons and what they carry."""
