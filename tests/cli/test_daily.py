"""`rummy daily`, at a terminal and by script."""

import re
from datetime import date

import pytest

from helpers import COMMAND, rummy, rummy_json
from helpers.sittings import saved_games
from helpers.terminal import Terminal
from rummy_cli.engine.players import Kind
from rummy_cli.seating.game_setup import seat_bots
from rummy_cli.study.daily import daily_game
from rummy_cli.transcript.reader import read_file

# With this, every day has the same deals, so that a test of today's is seeded too.
SAME_DEALS = "import rummy_cli.study.daily as daily; daily.derived_seed = lambda *_: 1; "
EVERY_DAY_ALIKE = [*COMMAND[:2], SAME_DEALS + COMMAND[2]]


def moves_of_hard(day):
    """The moves that Hard makes in the person's seat on that day, as a list for each deal."""
    game = daily_game(day).game
    seat_bots(game, [Kind("hard"), Kind("normal")]).run()
    return [
        [
            "draw" if move.verb == "draw" else str(move)
            for seat, move in each.events([])
            if seat == 0
        ]
        for each in game.rounds
    ]


def test_a_script_plays_another_days_deals_uncounted(home):
    script = "\n".join("; ".join(deal) for deal in moves_of_hard(date(2026, 1, 2)))
    done = rummy("daily", "--date", "2026-01-02", "--save", "d.rummy", input=script)
    game = read_file("d.rummy").game
    assert (game.tags["daily"], game.rules.deals, len(game.rounds)) == ("2026-01-02", 5, 5)
    given_away = rummy_json("analyze", "d.rummy")["players"][0]["given_away"]
    assert f"Daily 2026-01-02: you gave away {given_away:.1f} points a deal." in done.stdout
    assert "Not counted: a script played it." in done.stdout and not home.exists()
    assert "rummy analyze d.rummy" in done.stdout


@pytest.mark.parametrize("view", ["--prompt", "--keys"])
def test_a_daily_is_left_and_resumed_and_its_last_screen_fits(home, view, monkeypatch):
    monkeypatch.setattr("rummy_cli.study.daily.derived_seed", lambda *_: 1)
    today = date.today()
    first, *later = moves_of_hard(today)
    with Terminal("daily", "--pace", 0, command=EVERY_DAY_ALIKE) as terminal:
        terminal.at_prompt()
        assert f"The daily deals of {today}" in terminal.text and "attempt counts" in terminal.text
        terminal.type(f"{first.pop(0)}; quit")
        terminal.sees("Saved. To continue: rummy daily")
    (path,) = home.glob("games/*")
    *_, last_move = moves = [move for deal in (first, *later) for move in deal]
    assert rummy("--resume", path, input="\n".join(moves[:-1])).returncode == 0
    with Terminal("daily", view, command=EVERY_DAY_ALIKE) as terminal:
        terminal.sees("Round 5 of 5", "daily deals of")
        terminal.type(f":{last_move}" if view == "--keys" else last_move)
        if view == "--keys":
            terminal.sees("Round 5: ", "Press Enter for your result.")
            terminal.press("enter")
        terminal.sees("Your streak is 1 day", "With your cards", "Expert")
        terminal.press(*["enter", "a"] if view == "--keys" else [])  # Neither dismisses it.
        terminal.sees("[Review]" if view == "--keys" else "What next")
        figure = re.search(rf"Daily {today}: you gave away ([0-9.]+) points", terminal.text)[1]
    days = rummy_json("stats")["daily"]["days"]
    assert days == [{"date": str(today), "given_away": float(figure)}]
    with Terminal("daily", "--prompt") as terminal:
        terminal.sees(f"you gave away {figure} points", "Play it again, uncounted?")
        terminal.type("y")
        terminal.sees("does not count: only your first attempt of the day counts")
    assert len(saved_games(home)) == 2


def test_help_uncounts_a_daily_and_says_so():
    with Terminal("daily", "--prompt") as terminal:
        terminal.at_prompt()
        terminal.type("hint")
        terminal.sees("With help, this attempt does not count")


def test_a_bad_date_is_named():
    done = rummy("daily", "--date", "2026-02-30")
    assert done.returncode == 2 and "2026-02-30" in done.stderr


def test_the_game_after_a_daily_has_the_usual_length():
    done = rummy("daily", input="new easy")
    assert "Round 1, game to 100" in done.stdout
