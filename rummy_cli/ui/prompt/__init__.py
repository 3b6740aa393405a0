"""Play by typed lines, from a terminal or a script."""
