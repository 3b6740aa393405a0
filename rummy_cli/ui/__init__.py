"""Everything that a user sees and types.

Start at `front_ends.py`, which shows a sitting through the prompt (`prompt/`) or key mode
(`screen/`). `host/` gives the same front ends to guests over SSH. `reports/` is what the other
commands print, `drawing/` is the tables and text that all of them share, and `terminal/` keeps the
terminal safe from signals and stray escape sequences.
"""
