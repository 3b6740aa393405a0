"""Expert's parts. Its strength is measured by benchmarks/strength.py."""

import random
from itertools import islice

import pytest

from helpers import CASES, bits, host_for, play, position, random_positions, random_rules, turn_of
from rummy_cli.bots.expert.inference import Guesser
from rummy_cli.bots.expert.playout import Playout
from rummy_cli.bots.expert.search import Search
from rummy_cli.bots.expert.standing import Standing
from rummy_cli.bots.expert.state import State
from rummy_cli.bots.seats import make_bot, parse_seat
from rummy_cli.engine import cards
from rummy_cli.engine.chance import Stream
from rummy_cli.engine.moves import DRAW, Move
from rummy_cli.engine.round import Deal, Round
from rummy_cli.transcript.reader import read_file
from rummy_cli.transcript.writer import game_text


def guesses(current, number):
    guesser = Guesser(current.table, current.hands[current.table.turn], Stream(1))
    return [guesser.guess() for _ in range(number)]


@pytest.mark.parametrize("seed", range(10))
def test_plays_legally_under_any_rules(seed):
    rng = random.Random(seed)
    host = host_for(
        ["expert@10"] + ["easy"] * (1 + seed % 5), random_rules(rng) + " target=1", seed
    )
    host.run()
    assert host.game.winner is not None


def test_a_seed_reproduces_its_game():
    hosts = [host_for(["expert@60", "hard"], "target=1", 3) for _ in range(2)]
    for host in hosts:
        host.run()
    assert game_text(hosts[0].game) == game_text(hosts[1].game)


@pytest.mark.parametrize("seed", range(12))
def test_every_option_is_legal_and_every_guess_is_a_possible_deal(seed):
    for host in islice(random_positions(seed), 3, 200, 13):
        current = host.game.rounds[-1]
        table = current.table
        search = Search(table, current.hands[table.turn], 1, 0.0)
        for option in search.options:
            twin = current.rewound(len(table.events()))
            for move in option.moves:
                twin.play(move)
        for hands in search.guesses(2):
            assert cards.count(sum(hands) | table.face_up) == 52 - table.stock_count
            assert list(map(cards.count, hands)) == list(map(cards.count, current.hands))
            assert all(not known & ~hand for known, hand in zip(table.known, hands, strict=True))


def test_a_take_suggests_the_cards_that_would_meld_with_it():
    hands = ("Kd Kh 2c 4d 6h 8s 10c 3h 5s 9d", "Ac 3c 5c 7d 9c Ad 2d 4s 6s 8h")
    current = position(*hands, upcard="Ks", stock="", moves=["1: take Ks; discard 10c"])
    partners = (bits("Kc Kd Kh"), bits("Js Qs"))
    melds = [any(cards.count(g[0] & each) >= 2 for each in partners) for g in guesses(current, 48)]
    assert sum(melds) > 30  # By chance alone it would be about 8.


def test_after_a_reshuffle_no_hand_is_guessed_to_hold_the_new_stock():
    current = read_file(CASES / "legal/reshuffle-keeps-top-discard.rummy").game.rounds[0]
    new_stock = current.unordered | sum(current.stocks[1])
    for hands in guesses(current, 16):
        assert [cards.count(hand & new_stock) for hand in hands] == [0, 0, 0, 0, 1, 0]


def test_standing_favours_the_leader_and_sums_to_one():
    chances = [Standing((80, 20, 0), 100, seat, 0.0).now() for seat in range(3)]
    assert chances == sorted(chances, reverse=True) and sum(chances) == pytest.approx(1)
    standing = Standing((80, 20), 100, 1, 0.0)
    assert (standing.after(0, 20), standing.after(1, 80)) == (0.0, 1.0)
    assert standing.after(0, 19) < standing.now() < standing.after(1, 79)


@pytest.mark.parametrize("rules", ["standard", "club", "round-the-corner", "block"])
def test_a_playout_ends_as_the_engine_would_between_hards(rules):
    """The play-out's short cuts may change a rare round, and no more."""
    agreed = 0
    for seed in range(60):
        host = host_for(["hard"] * (2 + seed % 3), rules, seed)
        host.deal()
        deal, start = host.game.rounds[0].deal(), host.game.rounds[0].table.start
        current = Round(start.rules, start.totals, Deal(deal.dealer, deal.hands, deal.upcard, []))
        standing = Standing(start.totals, 100, 0, 0.0)
        playout = Playout(State(current.table.copy(), standing), None)
        dealer = State(current.table.copy(), standing)
        playout.value(deal.hands, seed)
        dealer.reset(deal.hands, seed)
        while current.outcome is None:
            seat = current.table.turn
            move = host.bots[seat].choose(current.view(seat))
            dealer.stock = current.unordered
            current.play(Move(DRAW, dealer.draw(dealer.seats[seat])) if move.kind == DRAW else move)
        agreed += (playout.winner, playout.points) == (
            current.outcome.winner,
            current.outcome.points,
        )
    assert agreed >= 54


def test_it_keeps_its_melds_and_its_draws_and_throws_the_useless_king():
    current = position("7c 7h 7s 4d 5d 2c 2h 3s 4s Kd", "", stock="3d", moves=["1: draw"])
    expert = make_bot(parse_seat("expert@300"), 1, 0)
    assert turn_of(expert, current).endswith("discard Kd")


@pytest.mark.parametrize(("rules", "held"), [("standard", 1), ("final-discard=required", 2)])
def test_a_playout_calls_a_stalemate_only_when_the_engine_does(rules, held):
    hands = ("2c 2d 2h 2s 5c 5d 5h 5s 9c Jd", "7c 7d 7h 7s Kc Kd Kh Ks 9d Jh")
    current = position(*hands, upcard="3c", stock="Qc Qd", rules=rules)
    play(current, "d; m 2c 2d 2h 2s; m 5c 5d 5h 5s; x Qc; d; m 7c 7d 7h 7s; m Kc Kd Kh Ks")
    playout = Playout(State(current.table, Standing((0, 0), 100, 0, 0.0)), None)
    playout.value(current.hands, 1)
    assert (playout.points <= 1) == (held == 2)
