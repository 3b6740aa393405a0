"""The bot of docs/strategy.md plays legally, and each rule makes the move that the page says."""

import runpy
from functools import partial
from random import Random

import pytest

from helpers import ROOT, deal_text, described, rummy_json
from helpers.seated import Seated
from rummy_cli import parse_transcript, simulate
from rummy_cli.notation.marks import unmarked
from rummy_cli.public.view import snapshot
from rummy_cli.sitting.lesson import learn
from rummy_cli.sitting.waits import Awaited
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.record import PlayRecord

FILE = ROOT / "docs" / "card_player.py"
CardPlayer, Collector = map(runpy.run_path(str(FILE)).get, ("CardPlayer", "Collector"))

KINGS = "Kc Kd Kh Ac Ad 2c 2d 4h 5h 8s"  # 53 points, which a rummy would double past 100.
PILE = "3s 4s 5s 6s 6c 7c 7d Jc Jd 9c 9d 10c 10d"
LAYS_KINGS = "meld Kc Kd Kh; discard Qs"


def move(view, **change):
    return str(CardPlayer(Random(1), **change).choose(snapshot(view)))


def turn(view, **change):
    """The rest of the turn, after the draw."""
    game, moves = snapshot(view).sample(Random(1)), []
    while not game.rounds and game.view().seat == view.seat:
        moves.append(move(game.view(), **change))
        game.play(moves[-1])
    return "; ".join(moves)


def on_turn(number, hand=KINGS, **facts):
    return described(hand, " ".join(PILE.split()[: 2 * number - 1]), "Qs", **facts)


@pytest.mark.parametrize("rules", ["standard", "rummy-bonus=none"])
def test_it_holds_its_melds(rules):
    assert turn(on_turn(4, rules=rules)) == "discard Qs"


def test_from_turn_5_it_lays_to_save_the_game():
    assert turn(on_turn(5)) == LAYS_KINGS
    assert turn(on_turn(5), lay_from_turn=6) == "discard Qs"
    assert turn(on_turn(5, scores=[0, 47], rules="rummy-bonus=none")) == LAYS_KINGS


@pytest.mark.parametrize(
    "facts",
    [
        {"hand": KINGS.replace("8s", "4d")},  # 49 points cannot lose the game.
        {"scores": [0, 54]},  # The 23 points that laying leaves would lose it too.
        {"rules": "target=500"},
        {"rules": "rummy-bonus=none"},
    ],
)
def test_it_holds_on_where_laying_saves_nothing(facts):
    assert turn(on_turn(7, **facts)) == "discard Qs"


def test_it_holds_on_when_one_card_short():
    assert turn(on_turn(7, "Kc Kd Kh 9h 10h Jh 2h 3h 4h Ac")) == "discard Qs"


def test_it_lays_when_an_opponent_is_down_to_three_cards():
    four = on_turn(1, melds="6d 7d 8d; 9c 10c Jc", cards=[4])
    three = on_turn(1, melds="6d 7d 8d 9d; 9c 10c Jc", cards=[3])
    assert (turn(four), turn(three)) == ("discard Qs", LAYS_KINGS)
    assert turn(three, lay_at_cards=0) == "discard Qs"


def test_it_goes_rummy_with_a_lay_off():
    view = described("Kc Kd Kh 2c 2d 2h 4h 5h 6h 9d", "3s", "Qs", melds="6d 7d 8d", cards=[7])
    assert turn(view).endswith("layoff 9d on 1; discard Qs")


@pytest.mark.parametrize(
    ("top", "choice"),
    [
        ("6h", "take"),  # It makes a meld.
        ("Ks", "take"),  # It extends one.
        ("5c", "draw"),  # It makes only a pair.
        ("Jd", "draw"),
    ],
)
def test_which_discards_it_takes(top, choice):
    assert move(described("Kc Kd Kh Ac Ad 2c 4h 5h 8s Qh", top)) == choice


def test_an_out_is_worth_three_points():
    """The jacks have two outs, so each ranks between a 3 and a 5."""
    hand = "6c 7c 8c Jh Jd Ac Ad 2c 2d 9c"
    assert [turn(described(hand, "7h", drew)) for drew in ("5s", "3s")] == [
        "discard 5s",
        "discard Jd",
    ]
    assert turn(described(hand, "7h", "5s"), out_points=0) == "discard Jd"
    assert turn(described(hand, "7h", "3s"), out_points=13) == "discard 3s"


def test_with_four_cards_of_deadwood_outs_come_first():
    assert turn(described("6c 7c 8c 9c 5d 5h 5s Jh Jd Ac", "7h", "3s")) == "discard 3s"


def test_it_breaks_a_pair_whose_outs_are_gone():
    view = described("6c 7c 8c Jh Jd Ac Ad 2c 2d 9c", "Js", "5s")
    assert turn(view) == "discard Jd"


@pytest.mark.parametrize(("drew", "thrown"), [("8s", "8s"), ("6s", "Kh")])
def test_safety_is_worth_three_points(drew, thrown):
    moves = ["1: draw Ks; discard Ks", "2: take Ks; discard Jd", f"1: draw {drew}"]
    hands = "6c 7c 8c 9c Kh Ac Ad 2c 2d 4h", "Kc Kd Jd 3s 4s 5d 6d 9h 10h Qc"
    view = parse_transcript(deal_text(*hands, upcard="Jh", stock=f"Ks {drew}", moves=moves)).view()
    assert turn(view) == f"discard {thrown}"
    assert (turn(view, feed_points=0), turn(view, feed_points=100)) == (
        "discard Kh",
        f"discard {drew}",
    )


def test_with_more_players_it_keeps_every_out_and_never_lays_early():
    view = described("Jh Jd 4c 4d 2c 2d 5d", "Kh", "As", cards=[7, 7])
    assert turn(view) == "discard As"
    view = described("Kc Kd Kh Ac Ad 4h 5h", "3s", "Qs", melds="6d 7d 8d 9d", cards=[7, 3])
    assert turn(view) == "discard Qs"


def test_the_lesson_draws_and_takes_as_it_does():
    lesson, taught, chosen = Seated(partial(learn, Autosave(PlayRecord()))), [], []
    while lesson.waiting.kind is not Awaited.CHOICE:
        if lesson.waiting.kind is not Awaited.MOVE:
            lesson.type("")
            continue
        advice = unmarked(lesson.waiting.cues[0]).removeprefix("Type ")
        if not lesson.scene.view.has_drawn:
            taught.append("take" if advice.startswith("t ") else "draw")
            chosen.append(move(lesson.scene.view))
        lesson.type(advice)
    assert chosen == taught and len(taught) == 7


@pytest.mark.parametrize("players", [2, 3, 6])
@pytest.mark.parametrize(
    "rules",
    [
        "standard",
        "club ace=high",
        "club round-the-corner rummy-bonus=none",
        "block scoring=penalty",
        "stock=turn-over hand-size=3 dealer=winner",
    ],
)
def test_it_plays_legally(rules, players):
    """An illegal move would stop the match with an error."""
    seats = [CardPlayer, partial(CardPlayer, lay_at_cards=10), *["easy"] * 4]
    result = simulate(seats[:players], games=players, rules=f"{rules} deals=1", seed=players)
    assert result.games == players


def test_it_runs_from_the_command_line_and_beats_normal():
    seat = f"{FILE}:CardPlayer@lay_from_turn=6"
    assert rummy_json("simulate", seat, "normal", "--games", 12, "--seed", 1)["stronger"] == 1


@pytest.mark.parametrize(("cards", "thrown"), [(10, "2d"), (3, "Qs")])
def test_against_one_who_lays_at_once_it_throws_low_until_they_are_short(cards, thrown):
    melds = "3-9h" if cards == 3 else ""
    view = described("Kc Kd Jc Jd 9c 9d 6c 6d 2d 8s", "4s", "Qs", melds=melds, cards=[cards])
    assert str(Collector(Random(1)).choose(snapshot(view))) == f"discard {thrown}"
