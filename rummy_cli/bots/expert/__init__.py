"""Expert: infer the hidden hands, play each candidate out, and value endings by the game."""
