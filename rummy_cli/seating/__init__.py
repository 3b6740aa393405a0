"""Seating a player: from a SEAT word to a bot, whether ours or somebody else's."""
