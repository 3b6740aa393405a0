"""Players that are programs: a view in, a move out."""
