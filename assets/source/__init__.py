"""The sources of all art and sound. `python -m assets.source` rebuilds the files from them."""
