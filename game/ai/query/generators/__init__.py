"""Generators: where a query's candidate points come from."""
