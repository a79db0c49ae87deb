"""How the sneaker keeps out of sight: where it would be noticed, the way round, and what to do about a guard."""
