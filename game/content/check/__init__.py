"""What `check` looks for in a user's files."""
