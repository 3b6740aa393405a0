"""The player's progress: their own mistakes, and puzzles that come back until they are learned."""
