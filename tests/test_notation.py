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
        ("draw", ["d", "DRAW", " draw. "]),
        ("take", ["t", "f", "Take"]),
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
        ("x 1d", "not a card"),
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
