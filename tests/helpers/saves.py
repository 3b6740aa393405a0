"""Saves in the player's folder, at each stage of a game."""

import os

from helpers import CASES, POOR_HAND, WINNING_HAND, deal_text


def write_saves(home, **texts):
    """Write a save for each keyword. The last is the newest."""
    (home / "games").mkdir(parents=True)
    for changed, (name, text) in enumerate(texts.items(), 1):
        (home / f"games/{name}.rummy").write_text(text)
        os.utime(home / f"games/{name}.rummy", (changed, changed))


DEALT = deal_text(WINNING_HAND, POOR_HAND)


BEGUN = f"{DEALT}1: draw\n"


FINISHED = (CASES / "legal/rummy-doubles.rummy").read_text()
