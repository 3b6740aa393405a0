"""A table for friends on other machines, who join it over SSH."""
