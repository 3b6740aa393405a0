"""The reports that commands print, as text and as JSON.

Each module draws one report from figures that were worked out elsewhere, so start at the one that
is named for the report: `review.py` for `analyze`, `match.py` for `simulate`, and so on.
"""
