"""Seeing oneself improve: the daily deals, habits, and one's own mistakes as puzzles.

`own_mistakes.py` analyses each saved game once, and the rest draws on it: `recent_games.py` for
`rummy stats`, and `puzzle_queue.py` for `rummy practice`. `daily.py` stands on its own, and
`overview.py` gathers all that `stats` shows.
"""
