"""Tuning: the keys of the rules' values, overriding them, saving them, and reloading their files."""
