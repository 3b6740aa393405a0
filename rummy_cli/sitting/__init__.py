"""A sitting: people at a table, playing game after game, with no terminal in sight.

To follow one typed move, read `controller.py`, which takes the line, then `commands/`, which runs
it, then `game_flow.py`, which decides what happens next. `sitting.py` strings games together, with
`rated_play.py` and `daily.py` for what they count for, and `hosted_table.py` adds guests on other
machines. A front end knows only `connection.py`, `events.py` and `waits.py`. The lesson, puzzles
and real cards each vary a game through a `Policy`.
"""
