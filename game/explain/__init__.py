"""What frames say about the AI: why an enemy acts, likely faults, and a timeline. For live games and replays alike."""
