"""Expert in a seat. benchmarks/strength.py measures its strength."""

import random
import subprocess
import sys

import pytest

from helpers import WINNING_HAND, loop_for, play, position, random_rules, rummy_json, turn_of
from helpers.coaching import endings_of
from rummy_cli import simulate
from rummy_cli.bots.expert.bot import Expert
from rummy_cli.engine.round import dealt_round
from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.support.machine import COMPILED


@pytest.mark.parametrize("seed", range(15))
def test_plays_legally_under_any_rules(seed):
    players = 2 + seed % 5
    rules = random_rules(random.Random(seed), players)
    loop = loop_for(["expert@1"] + ["normal"] * (players - 1), rules, seed)
    loop.deal()
    loop.finish_round()
    assert loop.game.rounds[0].outcome is not None


@pytest.mark.parametrize("budget", [1, 6000])
def test_it_takes_what_melds_and_discards_the_useless_king(budget):
    current = position("7c 7h 7s 4d 5d Jc Qc 9s 10s Kd", "", upcard="3d", stock="")
    assert turn_of(Expert(budget), current) == "take; discard Kd"


def test_it_weighs_staying_in_only_where_going_out_can_lose_and_goes_out_to_win():
    """This is the last deal, and East holds 19 points."""
    hands = (WINNING_HAND, "Ac Ad Ah As 2c 2d 2h 3c 3d 3h")
    deal = position(*hands, rules="deals=2", stock="8h").deal()
    current = dealt_round(parse_rules("deals=2"), (0, 150), 2, deal)
    play(current, "draw")
    assert len(endings_of(current.mover_view())) > 1
    standard = position(*hands, stock="8h", moves=["1: draw"])
    assert len(endings_of(standard.mover_view())) == 1
    ahead = dealt_round(parse_rules("deals=2"), (0, 30), 2, deal)
    turn_of(Expert(), ahead)
    assert ahead.totals() == (38, 30)


@pytest.mark.skipif(not COMPILED, reason="another test shows that both builds play the same games")
def test_the_shipped_expert_clearly_beats_hard():
    result = simulate(["expert", "hard"], games=60, seed=1)
    assert result.players[0].interval[0] > 0.5


@pytest.mark.parametrize(("seats", "loads"), [("hard easy", False), ("expert", True)])
def test_only_a_game_with_an_expert_imports_numpy(seats, loads):
    command = [sys.executable, "-X", "importtime", "-m", "rummy_cli", *seats.split()]
    log = subprocess.run(command, input="d; s", capture_output=True, text=True, check=True).stderr
    assert ("numpy" in log) == loads


@pytest.mark.parametrize(("scores", "lays"), [("60,0,0", False), ("150,0,0", True)])
def test_a_leader_of_three_lays_only_where_that_saves_its_lead(scores, lays):
    """In this last deal a rummy would collect about 90 from the third hand alone."""
    hand = ["--hand", "7c 7h 7s 4d 5d 2c Kd", "--pile", "Jc", "--drew", "3d", "--cards", "7,7"]
    best, *_ = rummy_json("hint", *hand, "--scores", scores, "--rules", "deals=2")["plays"]
    assert ("meld" in best["play"]) == lays
