"""The full-screen modes: key mode, and the viewer of replays and reviews.

Start at `key_mode.py`, which feeds a sitting's events to a `Board` and lets `Controls` turn keys
and clicks into commands. `layout.py` places the table and its captions, and `full_screen.py` is the
prompt-toolkit application on which both modes are shown.
"""
