"""A transcript's header: its format, the players' names and kinds, and the date."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import CASES, loop_for
from rummy_cli import new_game
from rummy_cli.engine.game import GameState
from rummy_cli.engine.players import HUMAN, Kind, Player
from rummy_cli.transcript.reader import read_text
from rummy_cli.transcript.writer import game_text

CLEAN = (CASES / "typed/clean.rummy").read_text()


def test_the_rules_of_format_1_are_still_written_as_format_1():
    game = new_game(["easy"] * 2, rules="club block ace=high dealer=rotates scoring=winner")
    assert game.transcript().startswith("format: rummy 1\n")


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("Ann (Leeds) (human)", "Ann (Leeds)", "human"),
        ("Bo (2) jr (3) (hard) # (easy)", "Bo (2) jr (3)", "hard"),
    ],
)
def test_the_last_bracket_is_the_kind(text, name, kind):
    game = read_text(CLEAN.replace("North (human)", text)).game
    assert game.players[0] == (name, Kind(kind))


@given(st.text(min_size=1, max_size=40).filter(str.strip), st.sampled_from(["human", "a (1).py:B"]))
def test_any_name_survives_and_adds_no_line(name, kind):
    loop = loop_for(["human", "human"])
    loop.deal()
    game = GameState([Player(name, Kind(kind)), Player("B", HUMAN)], loop.game.rules, 1)
    game.start_round(loop.game.rounds[0].deal())
    assert len(game_text(game).splitlines()) == len(game_text(loop.game).splitlines())
    assert read_text(game_text(game)).game.players == game.players


def test_a_date_is_kept():
    dated = CLEAN.replace("\nround 1", "date: 2024-02-29 20:15\n\nround 1")
    assert "\ndate: 2024-02-29 20:15\n" in game_text(read_text(dated).game)
