"""A game with people at it, and the commands that they give."""
