"""Frames to screen and speakers, and devices to input. Nothing here touches the world."""
