"""Sampling, copying and playing out, as a bot that searches does them."""

import copy
import json
import pickle
import pydoc
from collections import Counter
from functools import partial
from itertools import islice
from random import Random

import pytest

from helpers import (
    CASES,
    POOR_HAND,
    WINNING_HAND,
    bits,
    deal_text,
    facts,
    position,
    random_positions,
)
from rummy_cli import (
    BotError,
    Game,
    IllegalMoveError,
    Move,
    Rules,
    SetupError,
    UnreadableMoveError,
    View,
    load_transcript,
    new_bot,
    new_game,
    parse_cards,
    parse_transcript,
    simulate,
)
from rummy_cli.bots.expert.beliefs import CERTAIN, HOLDS
from rummy_cli.bots.expert.evaluator import evaluator_for
from rummy_cli.bots.expert.likely_hands import likely_hands
from rummy_cli.engine.bitset import single_cards
from rummy_cli.engine.card import to_cards

COPIERS = [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]


class Picker:
    def __init__(self, rng, index=0):
        self.index = index

    def choose(self, view):
        return view.legal_moves()[self.index]


def finished(game):
    while game.winner is None:
        game.step()
    return game.transcript()


def hands(game):
    return [set(game.view(seat + 1).hand) for seat in range(len(game.names))]


def beliefs_of(view):
    return evaluator_for(view.table.start.players).beliefs([view])[0]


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


def test_a_sample_has_no_bots_no_record_and_knows_its_round():
    game = new_game(["hard", "easy"], rules="deals=2", seed=3)
    game.play_out(["hard", "easy"])
    sample = game.view().sample(Random(1))
    with pytest.raises(IllegalMoveError, match="has no bot"):
        sample.step()
    with pytest.raises(SetupError, match="no record of its deal"):
        sample.transcript()
    result = sample.play_out(["hard", new_bot("expert@5", Random(1))])
    assert sum(sample.totals) == sum(game.totals) + result.points and sample.winner is not None
    with pytest.raises(IllegalMoveError, match="game is over"):
        sample.play_out(["hard", "hard"])


def test_a_play_out_is_the_round_that_those_bots_would_have_played():
    game = new_game(["human", "human"], seed=4)
    result = game.play_out(["hard", new_bot("normal", Random())])
    played = parse_transcript(finished(new_game(["hard", "normal"], seed=4)))
    assert game.rounds == (result,) == played.rounds[:1]


@pytest.mark.parametrize(
    ("seats", "error", "cause"),
    [
        (["hard"], SetupError, "list of 2 seats"),
        (["hard", "human"], SetupError, "'human' is not a bot"),
        (["hard", 7], SetupError, "not 7"),
        ([Picker(None, 99), "hard"], BotError, "IndexError"),
    ],
)
def test_a_play_out_names_a_bad_seat(seats, error, cause):
    with pytest.raises(error, match=cause):
        new_game(["hard"] * 2).play_out(seats)


@pytest.mark.parametrize("copier", [*COPIERS, Game.copy])
def test_a_copy_of_a_game_is_independent_and_goes_the_same_way(copier):
    game = new_game(["easy", "expert@5", partial(Picker, index=0)], rules="target=40", seed=2)
    for _ in range(31):
        game.step()
    before, twin = (game.transcript(), facts(game.view())), copier(game)
    ending = finished(twin)
    assert (game.transcript(), facts(game.view())) == before
    assert finished(game) == ending == copier(game).transcript()


@pytest.mark.parametrize("copier", COPIERS)
def test_views_moves_rules_and_samples_survive_copying(copier):
    view = load_transcript(CASES / "legal/reshuffle-keeps-top-discard.rummy").view(2)
    assert facts(copier(view)) == facts(view)
    assert (copier(view.history), copier(view.rules)) == (view.history, view.rules)
    sample = view.sample(Random(1))
    assert copier(sample).play_out(["hard"] * 6) == sample.play_out(["hard"] * 6)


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


def test_rules_and_seats_may_be_objects():
    rules = new_game(["hard"] * 2, rules="club target=9").view().rules
    assert new_game(["hard"] * 2, rules=rules).view().rules == rules
    result = simulate([partial(Picker, index=0), lambda rng: Picker(rng)], games=2, rules=Rules(1))
    assert [each.name.rpartition(":")[2] for each in result.players] == ["Picker", "<lambda>"]


def test_nothing_gets_in_that_could_not_be_read_back():
    assert "seed: 1\n" in new_game(["hard"] * 2, seed=True).transcript()
    with pytest.raises(SetupError, match="whole number"):
        new_game(["hard"] * 2, seed=1.5)
    for fields in [(4, 1, 2), (9,), (2, 1 << 14), (3, 1, -1)]:
        with pytest.raises(UnreadableMoveError):
            Move(*fields)


def test_help_and_repr_are_useful():
    game = parse_transcript(deal_text(WINNING_HAND, POOR_HAND))
    assert repr(game) == "<Game, round 1: North 0, East 0>"
    assert repr(game.view()) == "<View of seat 1 in round 1: 2s 3s 4s 5s 7c 7h 7s Qd Qh Qs>"
    assert "The top discard is last" in pydoc.render_doc(View)
    assert "lay-off's meld" in pydoc.render_doc(Move)
