"""The spellings of cards and moves that the parser reads, and what it says of the rest."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rummy_cli import Move, UnreadableMoveError, parse_cards, parse_move
from rummy_cli.engine.bitset import DECK, single_cards
from rummy_cli.engine.moves import LAYOFF, MELD


@pytest.mark.parametrize(
    ("written", "spellings"),
    [
        ("draw", ["d", "DRAW", " draw. ", "draw stock", "draw from the stock", "draw a card"]),
        ("draw", ["take from the deck", "pick up from the stock", "d: draw from the stock"]),
        ("take", ["t", "f", "Take", "pick up", "draw discard", "draw from the discard pile"]),
        ("take", ["take the top discard", "pickup", "take from the pile", "take it"]),
        ("take 9h", ["pick up the nine of hearts", "t: take 9♥"]),
        ("discard 3s", ["throw 3 of spades", "throw away my three of spades", "x s3", "x ♠3"]),
        ("discard Qh", ["discard the queen of hearts", "toss Q hearts"]),
        ("discard Ac", ["x 1c", "x ♣A", "x ca", "discard the ace of clubs"]),
        ("meld Js Qs Ks", ["m js-k", "meld jack to king of spades", "m ♠J ♠Q ♠K", "lay j-ks"]),
        ("meld 4d 5d 6d", ["meld 4, 5 and 6 of diamonds", "lay down d4 d5 d6"]),
        ("meld 6c 6h 6s", ["meld the six of clubs, hearts and spades"]),
        ("layoff 10h on 1", ["add 10h to 1", "put the ten of hearts on meld 1", "lay 10h on 1"]),
        ("discard 10d", ["x 10d", "x td", "X 10♦", "x 10♢", "x 10♦\ufe0f", "x 10 ♦", "ｘ　１０ｄ"]),
        (
            "meld 7c 7h 7s",
            ["m 7s 7h 7c", "meld 7s,7h, 7c", "m 7♠7❤\ufe0f7♣", "m\u00a07s\t7h\u200b 7c"],
        ),
        ("meld 5h 6h 7h", ["m 5-7h", "m 5h-7h", "m 5h – 7h", "m 5h-6h-7h", "m 7h 5h 6h"]),
        ("meld Qh Kh Ah 2h", ["m q-2h", "m 2h Ah Kh Qh"]),
        ("layoff 8h on 2", ["l 8h 2", "lay off 8h on 2", "Lay-off 8h onto meld 2", "l 8h, 2"]),
        ("layoff 3h 4h on 10", ["l 4h 3h 10", "l 3-4h on 10"]),
    ],
)
def test_spellings(written, spellings):
    assert {str(parse_move(text)) for text in [written, *spellings]} == {written}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a move"),
        ("dicard 7s", "did you mean discard"),
        ("x", "discard what"),
        ("x 7s 8s", "one card"),
        ("x 7", "no suit"),
        ("x 1", "not a card"),
        ("draw from the pile", "which pile"),
        ("draw discard 8h", "put a ; before discard"),
        ("discard Kh or Qh", "choose one"),
        ("throw spades", "needs a rank"),
        ("lay 7", "a new meld or a lay-off"),
        ("x 11d", "not a card"),
        ("m 7s 7s 7h", "7s is named twice"),
        ("m 7-5h", "runs downward"),
        ("m 5-2s", "runs downward"),
        ("draw 8h, discard 8h", "put a ; before discard"),
        ("m 5h-7s", "mixes suits"),
        ("l 8h on", "on which meld"),
        ("l 8h on 0", "numbered from 1"),
    ],
)
def test_unreadable_moves(text, cause):
    with pytest.raises(UnreadableMoveError, match=cause):
        parse_move(text)


def test_cards_keep_their_order():
    assert [(c.rank, c.suit, str(c)) for c in parse_cards("Kd, th")] == [
        (13, "d", "Kd"),
        (10, "h", "10h"),
    ]


@given(st.sets(st.sampled_from(single_cards(DECK)), min_size=1), st.integers(0, 17))
def test_a_written_move_reads_back(singles, onto):
    move = Move(LAYOFF if onto else MELD, sum(singles), onto)
    assert parse_move(str(move)) == move


@given(
    st.text()
    | st.from_regex(r"[dmlxt] ([0-9ajqkt]{1,2}[cdhs♦]?[-, ]){0,5}(on )?\d*", fullmatch=True)
)
def test_any_text_is_a_move_or_a_clear_error(text):
    with contextlib.suppress(UnreadableMoveError):
        move = parse_move(text)
        assert parse_move(str(move)) == move
