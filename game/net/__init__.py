"""Frames to guests and input to the host, over WebSockets. Nothing here knows how a game is played.

Nothing waits: `Door.poll`, `Peer.poll` and `Client.poll` do what can be done now, and are called once a frame.
"""
