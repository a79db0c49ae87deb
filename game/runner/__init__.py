"""Feeds a world its input and hands out frames: live, replayed or joined."""
