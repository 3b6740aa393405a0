"""Nothing gives away a round that is still being played for a rating."""

import os
import shutil

import pytest

from helpers import POOR_HAND, rummy
from helpers.sittings import behind
from helpers.terminal import Terminal
from rummy_cli.transcript import tags
from rummy_cli.transcript.reader import read_file


@pytest.fixture
def left(home):
    """A rated game in its second round, in which the bot holds POOR_HAND."""
    (home / "games").mkdir(parents=True)
    return shutil.move(behind(), home / "games/a.rummy")


def test_a_printed_replay_shows_the_open_round_from_the_player_s_seat(left):
    copy = shutil.copy(left, "copy.rummy")
    for file in 1, copy:
        second_round = rummy("replay", file).stdout.partition("Round 2")[2]
        assert "2s 3s 4s 5s" in second_round and "Jd" not in second_round
    assert not tags.is_assisted(read_file(left).game)


@pytest.mark.parametrize("command", ["hint last", "analyze 1", "replay 1 --compare hard"])
def test_advice_on_the_open_round_counts_as_help(left, command):
    done = rummy(*command.split())
    assert done.returncode == 0 and "rated if you lose, and not if you win" in done.stderr
    assert tags.had_late_help(read_file(left).game)


def test_somebody_else_s_game_keeps_no_secret():
    path = behind()
    before = path.read_bytes()
    assert "Jd" in rummy("replay", path).stdout.partition("Round 2")[2]
    assert rummy("hint", path).stderr == "" and path.read_bytes() == before


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_the_viewer_hides_the_bot_s_hand_in_the_open_round(left):
    with Terminal("replay", 1, "--ascii") as terminal:
        terminal.sees("Round 1")
        terminal.press("\x1b[6~")
        terminal.sees("Round 2")
        assert not any(card in terminal.text for card in POOR_HAND.split())
        terminal.press("q")
        assert terminal.finish() == 0
    assert not tags.is_assisted(read_file(left).game)


@pytest.mark.parametrize("command", ["analyze", "replay --compare hard"])
def test_a_folder_s_report_leaves_out_the_game_in_play(left, command):
    done = rummy(*command.split(), left.parent, "--csv", "-")
    assert done.stdout == "" and "is left out, since it is still being played" in done.stderr
    assert not tags.is_assisted(read_file(left).game)


def test_an_earlier_round_is_open_to_advice(left):
    assert rummy("hint", f"{left}:12").stderr == "" and not tags.is_assisted(read_file(left).game)
