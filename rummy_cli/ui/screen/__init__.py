"""The full-screen modes: key mode, and the viewer of replays and reviews.

Start at `key_mode.py`, which feeds a sitting's events to a `Board` and lets `Controls` turn keys
and clicks into commands. `viewer.py` steps through a saved game. Both use `layout.py` to place the
table and its captions, and are shown by `full_screen.py`, the prompt-toolkit application.
"""
