"""The table in sentences, for a screen reader."""

import re

from helpers import POOR_HAND, WINNING_HAND, deal_file, rummy


def test_plain_tells_the_game_in_sentences():
    done = rummy(
        "hard", "--plain", "--from", deal_file(WINNING_HAND, POOR_HAND), input="d\nm 777\nm; 8h"
    )
    lines = done.stdout.splitlines()
    assert lines[:5] == [
        "Round 1, game to 100.",
        "You have 0 points.",
        "Hard has 0 points and 10 cards.",
        "The stock has 31 cards.",
        "The top discard is king of clubs.",
    ]
    assert "Meld 1 is 7 of clubs, 7 of hearts, 7 of spades." in lines
    assert lines.count("Round 1, game to 100.") == 1 and "You have 128 points in all." in lines
    assert not re.search(r"[|+]|--", done.stdout)


def test_plain_tells_the_whole_table_when_it_is_asked_for():
    done = rummy("hard", "--plain", "--seed", 1, input="d; table")
    assert done.stdout.count("Round 1, game to 100.") == 2
