"""Which moves are refused, and what each refusal says."""

import pytest

from helpers import CASES, POOR_HAND, WINNING_HAND, play, position
from rummy_cli import AmbiguousMoveError, IllegalMoveError, TranscriptError
from rummy_cli.transcript.reader import read_file
from rummy_cli.transcript.writer import result_text

LAYOFF_HANDS = ("5h 6h 7h 4s 4c 4d Ks Qd 9c 2c", "4h 3h 2h 8h 10s Js Qs Ac Ad As")
TWO_MELDS = ["1: draw 9d; meld 5h 6h 7h; meld 4s 4c 4d; discard Ks", "2: draw 6c"]


@pytest.mark.parametrize(
    ("name", "cause"),
    {
        "ace-high-does-not-wrap": "an ace is high or low in this game, not both",
        "ace-is-low": "Q K A is not a run: aces are low in this game",
        "ambiguous-layoff": "4h fits melds 1 and 2: layoff 4h on 1",
        "card-used-twice": "you don't hold Jd",
        "discard-just-taken": "you took Kc this turn",
        "layoff-before-meld": "only once you have a meld of your own",
        "no-card-left-to-discard": "keep a card to discard",
        "second-meld": "only one meld a turn",
    }.items(),
)
def test_illegal_case_is_refused_at_its_last_line(name, cause):
    path = CASES / "illegal" / f"{name}.rummy"
    with pytest.raises(TranscriptError, match=cause) as refused:
        read_file(path)
    assert str(refused.value).startswith(f"{path}:{len(path.read_text().splitlines())}: ")


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("draw", "already drawn"),
        ("discard Jc", "you don't hold Jc"),
        ("meld Ac Ad", "at least 3 cards"),
        ("meld 2h 3h 8h", "2 3 8 is not a run"),
        ("meld Ac Ad 2h", "a set is one rank, and a run is one suit"),
        ("layoff 3h", "3h fits no meld"),
        ("layoff 8h on 2", "try layoff 8h on 1"),
        ("layoff 8h on 3", "there is no meld 3"),
        ("layoff 8h 6c", "one meld at a time"),
    ],
)
def test_refusals_teach(move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        play(position(*LAYOFF_HANDS, stock="9d 6c", moves=TWO_MELDS), move)


def test_an_ambiguous_layoff_has_its_own_error_and_goes_where_told():
    current = position(*LAYOFF_HANDS, stock="9d 6c", moves=TWO_MELDS)
    with pytest.raises(AmbiguousMoveError):
        play(current, "layoff 4h")
    play(current, "layoff 4h on 2")
    assert [len(meld) for meld in current.views[1].melds] == [3, 4]


def test_several_cards_are_laid_off_at_both_ends_in_any_order():
    current = position(*LAYOFF_HANDS, stock="9d 6c", moves=TWO_MELDS)
    play(current, "layoff 2h 8h 4h 3h")
    assert len(current.views[1].melds[0]) == 7


def test_after_a_second_meld_every_move_must_keep_rummy_possible():
    current = position(WINNING_HAND, POOR_HAND, rules="melds-per-turn=one", stock="6s")
    play(current, "draw; meld 7c 7h 7s; meld Qd Qh Qs")
    with pytest.raises(IllegalMoveError, match="must go rummy"):
        play(current, "discard 6s")
    play(current, "meld 2-4s; layoff 5s; discard 6s")
    assert result_text(current.outcome) == "1 wins 128 (rummy)"


def test_a_layoff_that_would_strand_a_rummy_is_refused():
    hand = "2s 3s 4s Qd Qh Qs 5s 5h 5d Kh"
    current = position(hand, "", rules="melds-per-turn=one", stock="Qc")
    play(current, "draw; meld 2-4s; meld Qd Qh Qs")
    with pytest.raises(IllegalMoveError, match="would prevent it"):
        play(current, "layoff 5s on 1")


def test_without_the_bonus_there_is_no_second_meld_and_no_doubling():
    current = position(WINNING_HAND, POOR_HAND, rules="melds-per-turn=one rummy-bonus=none")
    with pytest.raises(IllegalMoveError, match="one meld a turn"):
        play(current, "draw; meld 7c 7h 7s; meld Qd Qh Qs")
    current = position(WINNING_HAND, POOR_HAND, rules="rummy-bonus=none")
    play(current, "draw; meld 7c 7h 7s; meld Qd Qh Qs; meld 2-5s; discard 8h")
    assert result_text(current.outcome) == "1 wins 64 (out)"
