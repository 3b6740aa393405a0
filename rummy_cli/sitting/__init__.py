"""The controller of a table with people at it, its commands and its policies."""
