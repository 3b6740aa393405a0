"""Expert's parts. Its strength is measured by benchmarks/strength.py."""

import random
from itertools import islice

import pytest

from helpers import (
    CASES,
    POOR_HAND,
    WINNING_HAND,
    bits,
    loop_for,
    play,
    position,
    random_positions,
    random_rules,
    turn_of,
)
from rummy_cli.bots.bot_factory import parse_seat, seeded_bot
from rummy_cli.bots.expert.inference import Guesser
from rummy_cli.bots.expert.playout import Playout
from rummy_cli.bots.expert.search import Search
from rummy_cli.bots.expert.standing import Standing
from rummy_cli.bots.expert.state import State
from rummy_cli.bots.levels import Hard
from rummy_cli.engine.bitset import count_cards
from rummy_cli.engine.rng import Rng
from rummy_cli.transcript.reader import read_file
from rummy_cli.transcript.writer import game_text


def guesses(current, number):
    guesser = Guesser(current.mover_view(), Rng(1))
    return [guesser.guess() for _ in range(number)]


@pytest.mark.parametrize("seed", range(10))
def test_plays_legally_under_any_rules(seed):
    rng = random.Random(seed)
    loop = loop_for(
        ["expert@10"] + ["easy"] * (1 + seed % 5), random_rules(rng) + " target=1", seed
    )
    loop.run()
    assert loop.game.winner is not None


def test_a_seed_reproduces_its_game():
    hosts = [loop_for(["expert@60", "hard"], "target=1", 3) for _ in range(2)]
    for loop in hosts:
        loop.run()
    assert game_text(hosts[0].game) == game_text(hosts[1].game)


@pytest.mark.parametrize("seed", range(12))
def test_every_option_is_legal_and_every_guess_is_a_possible_deal(seed):
    for loop in islice(random_positions(seed), 3, 200, 13):
        current = loop.game.rounds[-1]
        table = current.table
        search = Search(current.mover_view(), 1, 0.0)
        for option in search.options:
            twin = current.rewound(len(table.moves))
            for move in option.moves:
                twin.play(move)
        for hands in search.guesses(2):
            assert count_cards(sum(hands) | table.face_up) == 52 - table.stock_count
            assert list(map(count_cards, hands)) == list(map(count_cards, current.hands()))
            assert all(
                not known & ~hand
                for known, hand in zip([hand.known for hand in table.hands], hands, strict=True)
            )


def test_a_take_suggests_the_cards_that_would_meld_with_it():
    hands = ("Kd Kh 2c 4d 6h 8s 10c 3h 5s 9d", "Ac 3c 5c 7d 9c Ad 2d 4s 6s 8h")
    current = position(*hands, upcard="Ks", stock="", moves=["1: take Ks; discard 10c"])
    partners = (bits("Kc Kd Kh"), bits("Js Qs"))
    melds = [any(count_cards(g[0] & each) >= 2 for each in partners) for g in guesses(current, 48)]
    assert sum(melds) > 30  # By chance alone it would be about 8.


def test_after_a_reshuffle_no_hand_is_guessed_to_hold_the_new_stock():
    current = read_file(CASES / "legal/reshuffle-keeps-top-discard.rummy").game.rounds[0]
    new_stock = sum(current.table.restocks[0].cards)
    for hands in guesses(current, 16):
        assert [count_cards(hand & new_stock) for hand in hands] == [0, 0, 0, 0, 1, 0]


def test_standing_favours_the_leader_and_sums_to_one():
    chances = [Standing((80, 20, 0), 100, seat, 0.0).now() for seat in range(3)]
    assert chances == sorted(chances, reverse=True) and sum(chances) == pytest.approx(1)
    standing = Standing((80, 20), 100, 1, 0.0)
    assert (standing.after(0, 20), standing.after(1, 80)) == (0.0, 1.0)
    assert standing.after(0, 19) < standing.now() < standing.after(1, 79)


@pytest.mark.parametrize("rules", ["standard", "club", "round-the-corner", "block"])
def test_a_playout_ends_as_the_engine_does_when_the_mover_can_go_rummy(rules):
    current = position(WINNING_HAND, POOR_HAND, rules=rules, moves=["1: draw"])
    playout = Playout(State(current.table.copy(), Standing((0, 0), 100, 0, 0.0)), None)
    playout.value(current.hands(), 1)
    turn_of(Hard(), current)
    assert (playout.winner, playout.points) == (current.outcome.winner, current.outcome.points)


def test_it_does_not_break_a_meld_while_it_has_deadwood():
    current = position("7c 7h 7s 7d 4d 5d 6d 3d Ks Qh", "", stock="Jc", moves=["1: draw"])
    choices = [option.moves for option in Search(current.mover_view(), 1, 0.6).ranked(600)]
    turn = turn_of(seeded_bot(parse_seat("expert@750"), 1, 0), current)
    assert turn.split()[-1] in ("Ks", "Qh", "Jc") and turn != "; ".join(map(str, choices[-1]))


@pytest.mark.parametrize(("rules", "held"), [("standard", 1), ("final-discard=required", 2)])
def test_a_playout_calls_a_stalemate_only_when_the_engine_does(rules, held):
    hands = ("2c 2d 2h 2s 5c 5d 5h 5s 9c Jd", "7c 7d 7h 7s Kc Kd Kh Ks 9d Jh")
    current = position(*hands, upcard="3c", stock="Qc Qd", rules=rules)
    play(current, "d; m 2c 2d 2h 2s; m 5c 5d 5h 5s; x Qc; d; m 7c 7d 7h 7s; m Kc Kd Kh Ks")
    playout = Playout(State(current.table, Standing((0, 0), 100, 0, 0.0)), None)
    playout.value(current.hands(), 1)
    assert (playout.points <= 1) == (held == 2)
