"""Matches and tournaments between bots, with their statistics and their files.

Start with `match.py`, which says what a match and a rotation are. Then follow a run from
`competition.py` (what was asked for) through `run.py` and `scheduling.py` to `batch.py`, which
plays the games. `results.py`, `statistics.py` and `standings.py` add them up, and `run_files.py`
writes the transcripts, the CSV and the checkpoint.
"""
