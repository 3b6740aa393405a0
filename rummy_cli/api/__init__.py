"""The functions of the public API, which `rummy_cli/__init__.py` exports.

`games.py` makes games and bots, `matches.py` plays matches and tournaments, `recorded.py` studies a
game's decisions, and `melds.py` is the solver. The `Game` and `View` are in `public/`.
"""
