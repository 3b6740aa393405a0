"""`rummy games`: the saves as a list of results."""

import time

import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_text, rummy
from helpers.rated import add_result
from helpers.saves import BEGUN, write_saves
from helpers.terminal import Terminal
from rummy_cli.storage.record import Record, Result, Terms

FINISHED_AGAINST_RIVAL = deal_text(
    WINNING_HAND,
    POOR_HAND,
    kinds=["human", "rival@1400"],
    moves=["1: draw; meld 2-5s; meld 7c 7h 7s; meld Qd Qh Qs; discard 8h"],
)


def test_games_reads_as_a_list_of_results(home):
    rival = FINISHED_AGAINST_RIVAL
    crowd = deal_text("", "", "", kinds=["human", "hard", "easy"])
    resigned = f"x-id: 2\nx-resigned: 1\n{deal_text('', '', kinds=['human', 'rival@1585'])}"
    write_saves(home, a=f"x-id: 1\n{rival}", b=resigned, c=BEGUN, d=crowd, e="no game")
    for game_id, won, opponent in ("1", True, 1400), ("2", False, 1585):
        result = Result("rival", won, 0, False)
        add_result(Record(pytest.fail), game_id, result, Terms(opponent, 1))
    day = time.strftime("%d %b %Y", time.localtime(1))
    assert rummy("games", "--all").stdout.splitlines()[:6] == [
        "Game  When         Against      Result           Score  Rating",
        f"   1  {day}               unreadable",
        f"   2  {day}  East         left in round 1    0-0",
        f"   3  {day}  East 1585    North resigned     0-0  1448 (-121)",
        f"   4  {day}  East 1400    North won        128-0  1569 (+169)",
        f"   5  {day}  East, South  not begun          0-0",
    ]
    assert "(+169)\n... and 1 older or not begun;" in rummy("games").stdout
    assert f"      {home / 'games/e.rummy'}\n   2 " in rummy("games", "--files").stdout


def test_games_lists_ten_unless_all_are_asked_for(home):
    write_saves(home, **{f"g{number}": BEGUN for number in range(12)})
    assert rummy("games").stdout.count("left in") == 10 and "2 older" in rummy("games").stdout
    assert rummy("games", "--all").stdout.count("left in") == 12


def test_the_commands_that_games_suggests_are_for_that_player(home, monkeypatch):
    monkeypatch.setenv("RUMMY_PLAYER", "Ann")
    with Terminal("easy") as terminal:
        terminal.at_prompt()
        terminal.type("d; quit")
        terminal.finish()
    monkeypatch.delenv("RUMMY_PLAYER")
    assert "rummy analyze 1 --player Ann" in " ".join(
        rummy("games", "--player", "Ann").stdout.split()
    )
