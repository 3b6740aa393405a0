"""What stays on the user's machine: each player's saved games, and their record.

Start with `record.py`, the SQLite file of results and settings, and `autosave.py`, which keeps a
game's transcript up to date. `catch_up.py` brings the first up to date with the second.
`results.py` says what a finished game adds, `rating.py` and `commitment.py` which games are rated,
and `strength.py` what they add up to. `saved_games.py` finds a save to resume or study,
`settings.py` has what is remembered, and `data_folder.py` says whose folder all of this is in.
"""
