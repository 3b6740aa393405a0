"""What stays on the user's machine: each player's saved games, and their record.

Start with `record.py`, the SQLite file of results and settings, and `autosave.py`, which keeps a
game's transcript up to date. `results.py` counts a finished game, `rating.py` and `commitment.py`
say which games are rated, `saved_games.py` finds a save to resume or study, and `data_folder.py`
says whose folder all of this is in.
"""
