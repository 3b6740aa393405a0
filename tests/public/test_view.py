"""The public `View`: what it shows, and the games that are sampled from it."""

import json
from collections import Counter
from itertools import islice
from random import Random

import pytest

from helpers import (
    POOR_HAND,
    WINNING_HAND,
    bits,
    deal_text,
    facts,
    position,
    random_positions,
)
from rummy_cli import (
    Game,
    SetupError,
    new_game,
    parse_cards,
    parse_transcript,
)
from rummy_cli.bots.expert.beliefs import CERTAIN, HOLDS
from rummy_cli.bots.expert.likely_hands import likely_hands
from rummy_cli.bots.expert.matchup import among_equals
from rummy_cli.engine.bitset import single_cards
from rummy_cli.engine.card import to_cards


def hands(game):
    return [set(game.view(seat + 1).hand) for seat in range(len(game.names))]


def beliefs_of(view):
    return among_equals(view.table.start.players).beliefs(view)


def long_rounds(seed):
    """Positions from a small stock and slow players, so that it is remade again and again."""
    rules = ["hand-size=7", "hand-size=7 stock=turn-over", "hand-size=7 club"][seed % 3]
    game = new_game(["easy"] * 6, rules=rules, seed=seed)
    while game.winner is None:
        yield game
        game.step()


@pytest.mark.parametrize("seed", range(18))
def test_a_sample_looks_the_same_from_any_seat_and_can_be_played_out(seed):
    rng = Random(seed)
    games = long_rounds(seed) if seed < 6 else map(Game, random_positions(seed))
    for game in islice(games, 0, 300, 3):
        view = game.view(rng.randint(1, len(game.names)))
        sample = view.sample(rng)
        assert facts(sample.view(view.seat)) == facts(view) and sample.totals == game.totals
        dealt = hands(sample)
        assert list(map(len, dealt)) == list(map(len, hands(game)))
        shown = [*view.discards, *(card for meld in view.melds for card in meld)]
        assert len(set(shown).union(*dealt)) == 52 - view.stock_count
        assert all(set(each.known) <= dealt[each.seat - 1] for each in view.opponents)
        if rng.random() < 0.1:
            assert sample.play_out(["normal"] * len(dealt)) == sample.rounds[-1]


@pytest.mark.parametrize("seed", range(6))
def test_a_sample_keeps_what_restocks_have_shown(seed):
    """Each seat holds as many cards of each stock as it truly does."""
    most_restocks = 0
    for game in islice(long_rounds(seed), 0, 400, 3):
        view = game.view(1)
        restocks = view.table.restocks
        stock_of = {card: n for n, each in enumerate(restocks) for card in to_cards(each.cards)}
        true, sampled = (
            [Counter(map(stock_of.get, hand)) for hand in hands(each)]
            for each in (game, view.sample(Random(seed)))
        )
        assert sampled == true
        if len(restocks) > most_restocks:
            likely = likely_hands(view, beliefs_of(view))[0][1:]
            likely = [to_cards(single_cards(hand)) for hand in likely]
            assert [Counter(map(stock_of.get, hand)) for hand in likely] == true[1:]
        most_restocks = max(most_restocks, len(restocks))
    assert most_restocks >= 2


def test_a_mover_committed_to_a_rummy_is_sampled_a_hand_that_can_finish():
    turn = "1: draw; meld 7c 7h 7s; meld Qd Qh Qs"
    view = parse_transcript(deal_text(WINNING_HAND, POOR_HAND, rules="club", moves=[turn])).view(2)
    for seed in range(5):
        assert view.sample(Random(seed)).play_out(["normal"] * 2) == (1, 128, "rummy")


def test_every_hidden_card_is_as_likely_to_be_dealt_and_the_seed_decides():
    view, rng = new_game(["hard"] * 2, seed=1).view(), Random(1)
    held = Counter(card for _ in range(820) for card in view.sample(rng).view(2).hand)
    chi_squared = sum((times - 200) ** 2 / (200 * 31 / 40) for times in held.values())
    assert len(held) == 41 and 18 < chi_squared < 73  # 40 degrees of freedom.
    assert hands(view.sample(Random(5))) == hands(view.sample(Random(5)))


@pytest.mark.parametrize("players", [2, 3])
def test_likely_hands_hold_each_card_as_often_as_it_is_believed(players):
    turns = ["1: take Ks; discard 10c", "2: draw; discard 3h", "3: draw; discard 3d"][:players]
    hands = ("Kd Kh 2c 4d 6h 8s 10c 5s 9d Ah", "Ac 3c 5c 7d 9c Ad 3h 4s Qs 8h")
    if players == 3:
        hands = (*(hand.rsplit(" ", 3)[0] for hand in hands), "3d 6c 7c Jc Jd 2s 9h")
    view = position(*hands, upcard="Ks", stock="Qd Qh", moves=turns).views[1]
    beliefs, cards = beliefs_of(view), single_cards(view.unseen())
    samples = likely_hands(view, beliefs)
    for opponent in beliefs.opponents:
        for card in cards:
            chance = opponent.chance(HOLDS, card) / CERTAIN
            share = sum(bool(card & hands[opponent.seat]) for hands in samples) / len(samples)
            assert share == pytest.approx(chance, abs=0.22)  # 3.5 standard errors of 64 samples.
    kings, tens = (sum(bool(hands[0] & bits(c)) for hands in samples) for c in ("Kc", "10d"))
    assert kings > 2 * tens  # North took a king and threw a ten.


def test_a_view_is_its_own_seat_s():
    game = new_game(["hard"] * 3, rules="target=999", seed=1)
    while len(set(game.totals)) < 3:
        game.play_out(["hard"] * 3)
    view, (first, second, third) = game.view(2), game.totals
    assert (view.seat, view.score, view.round_number) == (2, second, len(game.rounds) + 1)
    assert [(each.seat, each.score) for each in view.opponents] == [(3, third), (1, first)]
    with pytest.raises(SetupError, match="seats are 1 to 3"):
        game.view(0)


def test_a_view_as_json():
    game = parse_transcript(deal_text(WINNING_HAND, POOR_HAND, moves=["1: take; m 2-4s; x 5s"]))
    data = json.loads(json.dumps(game.view().as_json()))
    assert data["history"] == [[1, "take Kc"], [1, "meld 2s 3s 4s"], [1, "discard 5s"]]
    assert data["opponents"] == [{"seat": 1, "card_count": 7, "score": 0, "known": ["Kc"]}]
    assert set(parse_cards(" ".join(data["hand"]))) == set(parse_cards(POOR_HAND))
    assert (data["legal_moves"], data["rules"]["target"]) == (["draw", "take"], 100)
