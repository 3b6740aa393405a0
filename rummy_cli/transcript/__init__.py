"""Transcripts: text to a game and back."""
