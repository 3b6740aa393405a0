"""The functions of the public API, which `rummy_cli/__init__.py` exports.

`games.py` makes games and bots, `matches.py` plays matches and tournaments, and `melds.py` is the
solver. The `Game` and `View` that they return are in `public/`.
"""
