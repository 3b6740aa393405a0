"""What stays on the user's machine: saved games, the win record and settings."""
