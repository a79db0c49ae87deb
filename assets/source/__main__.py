"""Rebuilds the tileset, every sprite sheet and every sound."""

from pathlib import Path

from . import art, audio, tileset

ASSETS = Path(__file__).resolve().parent.parent

if __name__ == "__main__":
    tileset.build()
    art.build(ASSETS / "sprites")
    audio.build(ASSETS / "sounds")
