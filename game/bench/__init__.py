"""The speed figures that the docs quote. Each module has `measure()`, which gives CPU times and sizes."""
