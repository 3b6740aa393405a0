"""The text of a game in progress: it grows by appending, and keeps what a person typed."""

from helpers import POOR_HAND, WINNING_HAND, deal_text
from rummy_cli import parse_move
from rummy_cli.transcript.continuation import Continuation
from rummy_cli.transcript.reader import read_text

DEAL = deal_text(WINNING_HAND, POOR_HAND)


def continued(text):
    game = read_text(text).game
    continuation = Continuation(game, text)
    continuation.advance(game)
    return game, continuation


def test_each_move_is_appended_in_the_file_s_own_line_endings():
    typed = DEAL.replace("\n", "\r\n")
    game, continuation = continued(typed)
    game.play(parse_move("draw"))
    assert (continuation.advance(game), continuation.missing_line_end()) == ("1: draw 8h", "\r\n")
    game.play(parse_move("discard 8h"))
    assert (continuation.advance(game), continuation.missing_line_end()) == ("; discard 8h\r\n", "")
    assert continuation.text() == f"{typed}1: draw 8h; discard 8h\r\n"


def test_a_new_tag_needs_the_text_rewritten_and_an_old_one_is_not_repeated():
    typed = f"{DEAL}x-dealt: fresh\n"
    game, continuation = continued(typed)
    game.tags["assisted"] = "yes"
    assert continuation.advance(game) is None
    assert continuation.text() == f"{typed}x-assisted: yes\n"


def test_an_undo_takes_a_typed_move_out_and_keeps_its_comment():
    game, continuation = continued(f"{DEAL}1: D; X 8h  # Too soon?\n")
    game.cut(0, 1)
    assert continuation.advance(game) is None
    assert continuation.text() == f"{DEAL}1: D # Too soon?\n"
