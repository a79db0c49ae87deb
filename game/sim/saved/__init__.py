"""A world that was read back from plain data: checking it, and fitting it to the rules in force."""
