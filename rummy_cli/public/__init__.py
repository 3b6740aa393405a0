"""The `Game` and `View` that other people's code is given, as wrappers of the engine's own.

`view.py` is what a bot is shown, and `game.py` is a game to step through. The functions that make a
game are in `api/`. `game.py` seats bots through `seating/`; `view.py` must not import from there,
since `seating/custom.py` imports it.
"""
