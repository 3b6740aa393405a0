"""Expert, its features and its training. Its strength is measured by benchmarks/strength.py."""

import random
import re
import subprocess
import sys
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from helpers import (
    CASES,
    POOR_HAND,
    WINNING_HAND,
    bits,
    facts,
    loop_for,
    play,
    position,
    random_positions,
    random_rules,
    turn_of,
)
from rummy_cli import simulate
from rummy_cli.bots.expert.beliefs import CERTAIN, HOLDS, WANTS
from rummy_cli.bots.expert.bot import Expert
from rummy_cli.bots.expert.evaluator import (
    WEIGHTS_FOLDER,
    as_play_values,
    evaluator_for,
    weights_file,
)
from rummy_cli.bots.expert.features.layout import feature_lists
from rummy_cli.bots.expert.features.position import Position
from rummy_cli.bots.expert.network import Network, load_networks
from rummy_cli.bots.expert.plays import after_draw, turn_endings, unlikely_endings
from rummy_cli.bots.expert.search import Search
from rummy_cli.engine.bitset import DECK, count_cards
from rummy_cli.engine.moves import TAKE_MOVE
from rummy_cli.engine.round import dealt_round
from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.support.machine import COMPILED
from rummy_cli.training.gradients import gradients, new_network, play_loss, take_over
from rummy_cli.training.self_play import SelfPlay
from rummy_cli.transcript.reader import read_file


def beliefs_of(view):
    return evaluator_for(view.table.start.players).beliefs([view])[0]


@pytest.mark.parametrize("seed", range(15))
def test_plays_legally_under_any_rules(seed):
    players = 2 + seed % 5
    rules = random_rules(random.Random(seed), players)
    loop = loop_for(["expert@1"] + ["normal"] * (players - 1), rules, seed)
    loop.deal()
    loop.finish_round()
    assert loop.game.rounds[0].outcome is not None


@pytest.mark.parametrize("seed", range(12))
def test_every_play_that_is_weighed_is_legal_and_finishes_the_turn(seed):
    for loop in islice(random_positions(seed), 1, 240, 5):
        current = loop.game.rounds[-1]
        view = current.mover_view()
        likely = turn_endings(view) if view.has_drawn else []
        for ending in likely and likely + unlikely_endings(view, likely):
            twin = current.copy()
            for move in ending.moves:
                twin.play(move)
            assert twin.outcome is not None or twin.table.turn != view.seat_index
            assert facts(twin.views[view.seat_index]) == facts(ending.after)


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
    assert len(turn_endings(current.mover_view())) > 1
    standard = position(*hands, stock="8h", moves=["1: draw"])
    assert len(turn_endings(standard.mover_view())) == 1
    ahead = dealt_round(parse_rules("deals=2"), (0, 30), 2, deal)
    turn_of(Expert(), ahead)
    assert ahead.totals() == (38, 30)


def test_a_take_suggests_the_cards_that_would_meld_with_it():
    hands = ("Kd Kh 2c 4d 6h 8s 10c 3h 5s 9d", "Ac 3c 5c 7d 9c Ad 2d 4s Qs 8h")
    current = position(*hands, upcard="Ks", stock="", moves=["1: take Ks; discard 10c"])
    (north,) = beliefs_of(current.mover_view()).opponents
    assert north.expected(HOLDS, bits("Kc Kd Kh")) > 1.45 * CERTAIN  # By chance alone, 0.7.
    assert north.chance(WANTS, bits("Kc")) > 2 * north.chance(WANTS, bits("9c"))
    assert (north.chance(HOLDS, bits("Ks")), north.chance(HOLDS, bits("Ac"))) == (CERTAIN, 0)
    # Each card is estimated on its own, so the sum is near the hand's size and not exactly it.
    assert north.expected(HOLDS, DECK) / CERTAIN == pytest.approx(10, abs=0.25)


def test_a_draw_is_weighed_by_what_the_opponent_is_believed_to_hold():
    """North took a king, so another king is less likely to be in the stock than other cards."""
    hands = ("Kd Kh 2c 4d 6h 8s 10c 3h 5s 9d", "Ac 2d 2h 2s 5c 6c 7c Jc Qc 8h")
    current = position(*hands, upcard="Ks", stock="", moves=["1: take Ks; discard 10c"])
    search = Search(current.mover_view(), evaluator_for(2))
    cards, chances = search.after_draws, [each.chance for each in search.after_draws.values()]
    odds = [search.beliefs.in_stock(card) for card in cards]
    assert search.beliefs.in_stock(bits("Kc")) < 0.8 * search.beliefs.in_stock(bits("9h"))
    believed = np.average(chances, weights=odds)
    assert search.looked_ahead_draw().chance == pytest.approx(believed, abs=1e-6)
    assert believed != pytest.approx(np.mean(chances), abs=1e-4)


def test_a_draw_is_weighed_over_the_cards_that_a_reshuffle_put_in_the_stock():
    current = read_file(CASES / "legal/reshuffle-keeps-top-discard.rummy").game.rounds[0]
    view = current.rewound(current.table.restocks[0].move_number).mover_view()
    search = Search(view, evaluator_for(6))
    assert sorted(search.after_draws) == sorted(current.table.restocks[0].cards)


def test_the_shortlist_after_blank_draws_misses_next_to_nothing():
    view = position("7c 7h 4d 5d Jc Qc 9s 2s 3h Kd", "", upcard="Ah", stock="").mover_view()
    search = Search(view, evaluator_for(2))
    in_full = search.best_endings([after_draw(view, card) for card in search.after_draws])
    missed = np.subtract(
        *([each.merit for each in plays] for plays in (in_full, search.after_draws.values()))
    )
    assert missed.min() >= 0 and missed.mean() < 0.0005


@pytest.mark.parametrize("seed", range(12))
def test_every_ending_that_is_looked_ahead_to_is_legal(seed):
    for loop in islice(random_positions(seed), 0, 90, 15):
        view = loop.game.rounds[-1].mover_view()
        if not view.has_drawn and view.table.ending is None:
            search = Search(view, evaluator_for(view.table.start.players))
            for card, ending in search.after_draws.items():
                assert facts(after_draw(view, card).after(ending.moves)) == facts(ending.after)


def test_a_larger_network_takes_over_the_answers_of_a_smaller():
    rng = np.random.default_rng(1)
    small, large = new_network([3, 4, 2], rng), new_network([5, 6, 3], rng)
    take_over(large, small)
    rows = rng.integers(0, 128, (9, 5), np.uint8)
    assert large.logits(rows)[:, :2] == pytest.approx(small.logits(rows[:, :3]))


def true_values_of_a_complete_hand(seat):
    """The seat was dealt a hand that goes rummy at its first turn, for the game."""
    current = position(*[WINNING_HAND, POOR_HAND][:: -1 if seat else 1])
    evaluator = evaluator_for(2)
    true = Position(current.table, current.hands(), evaluator.context(current.table.start))
    return as_play_values(evaluator.true_values([true]), np.array([seat]))[0]


@pytest.mark.parametrize(("seat", "game", "rummy"), [(0, 0.95, 0.99), (1, 0.85, 0.88)])
def test_the_critic_sees_a_rummy_coming_for_whichever_seat_has_it(seat, game, rummy):
    values = true_values_of_a_complete_hand(seat)
    assert values[0] > game and values[1] > rummy and values[1:-1].sum() == pytest.approx(1)


@pytest.mark.xfail(strict=True, reason="the critic has seen few hands that were dealt complete")
def test_the_critic_is_sure_of_a_rummy_that_must_wait_one_turn():
    assert true_values_of_a_complete_hand(1)[1] > 0.97


@pytest.mark.parametrize("seats", [2, 6])
def test_every_feature_has_a_name_and_a_line_and_the_weights_fit_them(seats):
    path = weights_file(WEIGHTS_FOLDER, seats)
    networks = load_networks(path)
    for name, features in feature_lists(seats).items():
        assert [each for each in features if not re.fullmatch(r"[a-z_]+: \w.+", each)] == []
        assert networks[name].width == len(features)
    assert sum(each.stat().st_size for each in WEIGHTS_FOLDER.iterdir()) < 2_000_000


def test_gradients_match_finite_differences():
    rng = np.random.default_rng(1)
    network = Network(
        [
            each + rng.normal(0, 0.1, each.shape)
            for each in new_network([5, 7, 4, 7], rng).parameters
        ]
    )
    rows = rng.integers(0, 128, (9, 5), np.uint8)
    batch = (rng.random((9, 7)), np.array([0, 4, 5]), rng.random(9), rng.random(3))
    layers = network.layers(rows)
    found = gradients(network, layers, play_loss(layers[-1], *batch)[1])
    for parameter, gradient in zip(network.parameters, found, strict=True):
        for index in np.ndindex(parameter.shape):
            losses = []
            for nudge in (1e-6, -2e-6):
                parameter[index] += nudge
                losses.append(play_loss(network.logits(rows), *batch)[0])
            parameter[index] += 1e-6
            assert gradient[index] == pytest.approx((losses[0] - losses[1]) / 2e-6, abs=1e-8)


@pytest.mark.skipif(not COMPILED, reason="self-play is some twenty times slower uncompiled")
def test_a_short_run_learns():
    run = SelfPlay(2, seed=1, earlier={}, games=48)

    loop = loop_for(["hard", "hard"], "deals=12")
    loop.run()
    turns = [
        each.copy()
        for played in loop.game.rounds
        for each in played.positions()
        if not each.table.has_drawn and each.outcome is None
    ]
    positions = [
        Position(each.table, each.hands(), run.evaluator.context(each.table.start))
        for each in turns
    ]
    views = [each.mover_view() for each in turns]
    helped = [
        v for v in views if count_cards(v.after([TAKE_MOVE]).deadwood()) < count_cards(v.deadwood())
    ]

    def skills():
        """The cards that it thinks a hand has, its chance of a stalemate, and its good takes."""
        beliefs = run.evaluator.beliefs(views)
        held = np.mean([each.opponents[0].expected(HOLDS, DECK) / CERTAIN for each in beliefs])
        nobody_out = run.evaluator.true_values(positions)[:, 6].mean()
        takes = np.mean([Expert(1, run.evaluator).choose(view) == TAKE_MOVE for view in helped])
        return held, nobody_out, takes

    held, nobody_out, first_takes = skills()
    assert held > 15 and nobody_out > 0.15
    for _ in range(12):
        run.train_stretch(1.0)
    held, later_nobody_out, takes = skills()
    assert held == pytest.approx(10, abs=1) and later_nobody_out < nobody_out
    assert first_takes < 0.4 and takes > 0.85


@pytest.mark.skipif(not COMPILED, reason="self-play is some twenty times slower uncompiled")
def test_the_training_command_is_seeded_and_continues_from_its_checkpoint():
    def train(folder, turns):
        args = [folder, "--players", "two", "--turns", str(turns)]
        command = [sys.executable, "-m", "rummy_cli.training", *args]
        return subprocess.run(command, capture_output=True, text=True, check=True).stderr

    assert "4,608 of 1 turns" in train("a", 1) and train("b", 1)
    weights = [load_networks(Path(name, "two-players.npz"))["play"].parameters for name in "ab"]
    assert all(map(np.array_equal, *weights))
    assert "9,216 of 4,609 turns" in train("a", 4609) and train("a", 4609) == ""


@pytest.mark.skipif(not COMPILED, reason="another test shows that both builds play the same games")
def test_the_shipped_expert_clearly_beats_hard():
    result = simulate(["expert", "hard"], games=60, seed=1)
    assert result.players[0].interval[0] > 0.5


@pytest.mark.parametrize(("seats", "loads"), [("hard easy", False), ("expert", True)])
def test_only_a_game_with_an_expert_imports_numpy(seats, loads):
    command = [sys.executable, "-X", "importtime", "-m", "rummy_cli", *seats.split()]
    log = subprocess.run(command, input="d; s", capture_output=True, text=True, check=True).stderr
    assert ("numpy" in log) == loads
