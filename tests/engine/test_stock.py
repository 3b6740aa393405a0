"""A stock that runs out under `stock=turn-over`, in play and in a transcript."""

import pytest

from helpers import CASES
from rummy_cli import TranscriptError, parse_transcript

TURN_OVER = (CASES / "format-2/turn-over.rummy").read_text()


def test_the_stock_stays_empty_until_a_draw_turns_the_whole_pile_over():
    game = parse_transcript(TURN_OVER.partition("2: draw Ks")[0])
    assert (game.view().stock_count, len(game.view().discards)) == (0, 32)
    game.play("take")
    game.play("discard Kd")
    assert game.view().stock_count == 0
    game.play("draw")
    assert (game.view().stock_count, game.view().discards) == (31, ())
    assert game.transcript().endswith("1: draw Ks\n") and game.transcript().count("stock:") == 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("2: draw Ks", "stock: Ks Kh 9h\n2: draw Ks", None),
        ("1: draw Kh; discard Kh\n", "1: draw Kh; discard Kh\nstock: 9h 4c\n", None),
        ("2: draw Ks", "stock: Kh Ks\n2: draw Ks", "unshuffled, which makes the stock Ks Kh 9h"),
        ("2: draw Ks; discard Ks", "2: draw Qs; discard Qs", "top of the stock is Ks, not Qs"),
    ],
)
def test_what_a_file_says_of_a_turned_over_stock_must_agree(old, new, cause):
    text = new.join(TURN_OVER.rsplit(old, 1))
    if cause is None:
        assert parse_transcript(text).transcript() == parse_transcript(TURN_OVER).transcript()
    else:
        with pytest.raises(TranscriptError, match=cause):
            parse_transcript(text)
