"""The `Game` and `View` that other people's code is given."""
