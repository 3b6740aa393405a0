"""Key mode on a real pseudo-terminal, mouse included."""

import os
import shutil
import time
from pathlib import Path

import pytest

from helpers import CASES, POOR_HAND, WINNING_HAND, deal_file, waiting_bot
from helpers.mistakes import save_game
from helpers.terminal import Terminal
from rummy_cli.transcript.reader import read_file

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def key_mode(hand=WINNING_HAND, seat="normal", pace=0, size=(76, 24), **options):
    """Key mode, by default in a window just too narrow for the card table."""
    deal = deal_file(hand, POOR_HAND, **options)
    args = ["--from", deal, "--keys", "--ascii", "--save", "g.rummy", "--pace", pace]
    terminal = Terminal(seat, *args, columns=size[0], rows=size[1])
    terminal.sees("Press")
    return terminal


def moves():
    return "; ".join(map(str, read_file("g.rummy").game.rounds[0].moves()))


@pytest.mark.parametrize("silenced", [False, True])
def test_a_round_by_keys(silenced):
    with key_mode() as terminal:
        terminal.press(*"m" * silenced, "d", "right", *["space", "right"] * 3)
        terminal.sees("#2s # #3s # #4s # |5s |")
        terminal.press("enter")
        terminal.sees("1: 2s 3s 4s")
        terminal.press("enter")
        terminal.sees("1: 2s 3s 4s 5s")
        terminal.press("a", "x")
        terminal.sees("You go rummy!", "You win the game")
        terminal.press("enter")
        assert terminal.finish() == 0 and terminal.was_restored
        assert (b"\a" in terminal.raw) != silenced


def test_enter_discards_a_card_that_fits_nowhere_and_errors_cost_nothing():
    with key_mode() as terminal:
        terminal.press("F", "X")
        terminal.sees("you took Kc this turn")
        terminal.press("left", "l")
        terminal.sees("no meld on the table")
        terminal.press("?")
        terminal.sees("silence the bell")
        terminal.press("space", "h")
        terminal.sees("Best:")
        terminal.press("c")
        terminal.sees("Yours: discard Qs")
        terminal.press("space", "enter", "q")
        assert terminal.finish() == 0
    assert moves().startswith("take Kc; discard Qs")


def test_a_stray_enter_asks_before_it_breaks_a_meld():
    with key_mode() as terminal:
        terminal.press("d", "right", "enter")
        terminal.sees("Discard 2s anyway? (Y or N)")
        terminal.press("enter", "q")
        assert terminal.finish() == 0
    assert moves() == "draw 8h"


def test_a_card_that_fits_twice_asks_where():
    with key_mode("5h 6s 7h 4s 4c 4d 5s 7s 8s Kh", stock="4h") as terminal:
        terminal.press("d", *":m 4c 4d 4h", "enter", *":m 5-7s", "enter")
        terminal.sees("2: 5s 6s 7s", "meld 5s 6s 7s.")
        terminal.click("4s |")
        terminal.press("l")
        terminal.sees("On which meld? Press 1 or 2")
        terminal.press("2")
        terminal.sees("2: 4s 5s 6s 7s")


def test_a_turn_by_clicks():
    with key_mode() as terminal:
        terminal.click("31")
        terminal.sees("+new+")
        for card in ("2s", "3s", "4s"):
            terminal.click(f"|{card} |")
            terminal.sees(f"#{card} #")
        terminal.click("no melds yet")
        terminal.sees("1: 2s")
        terminal.click("|5s |")
        terminal.sees("#5s #")
        terminal.click("1: 2s")
        terminal.sees("4s 5s")
    assert moves() == "draw 8h; meld 2s 3s 4s; layoff 5s on 1"


def test_a_turn_by_dragging():
    with key_mode() as terminal:
        terminal.click("Kc")
        terminal.sees("+new+")
        terminal.drag("|Kc |", "|2s |")
        terminal.sees("|Kc | |2s |")
        terminal.drag("|7h |", "no melds yet")
        terminal.sees("1: 7c 7h 7s")
        terminal.drag("|5s |", "1: 7c")
        terminal.sees("does not fit")
        terminal.drag("|5s |", "Discard +")
        terminal.sees("anyway?")  # It makes a run, so the drag asks, as typing it would.
        terminal.press("y")
        terminal.sees("Normal draws")
    assert moves().startswith("take Kc; meld 7c 7h 7s; discard 5s")


def test_it_follows_a_resize():
    with key_mode() as terminal:
        terminal.resize(40, 24)
        terminal.sees("Stock [31]")
        terminal.resize(8, 3)
        terminal.press("d")
        terminal.resize(100, 30)
        terminal.sees("Stock 30", "+new-")
        terminal.resize(100, 24)
        terminal.sees("Stock 30", "+new+", "|///|")


def test_a_turn_by_mouse_at_the_card_table():
    with key_mode(size=(120, 36)) as terminal:
        terminal.click("Stock 31")
        terminal.sees("+new-")
        terminal.drag("+run", "no melds yet")
        terminal.sees("1|2s|3s|4s|5s")
        terminal.drag("+new-", "Discard")  # The button is no place for a card.
        terminal.drag("+new-", "|Kc ")
        terminal.sees("Normal draws")
    assert moves().startswith("draw 8h; meld 2s 3s 4s 5s; discard 8h")


def test_a_bots_moves_come_one_after_another():
    with key_mode(pace=0.5) as terminal:
        terminal.press("d", "x")
        terminal.sees("Normal draws.", "11 cards", "Any key skips")
        terminal.sees("Normal draws, discards 10h.", "D draw")


def test_a_key_skips_the_wait_and_is_not_lost():
    with key_mode(pace=5) as terminal:
        terminal.press("d", "x")
        terminal.sees("Any key skips")
        terminal.press("f")
        terminal.sees("+new+", "You take 10h.")


def test_the_key_that_skips_a_bots_last_turn_does_not_turn_the_score_sheet():
    deal = deal_file(POOR_HAND, WINNING_HAND, rules="target=500")
    with Terminal("normal", "--from", deal, "--keys", "--pace", 5, "--save", "g.rummy") as terminal:
        terminal.sees("Press")
        terminal.press("d", "x")
        terminal.sees("Any key skips")
        terminal.press("enter")
        terminal.sees("Normal goes rummy!", "Press Enter for the next deal")
    assert len(read_file("g.rummy").game.rounds) == 1


def test_the_terminal_is_restored_after_a_bot_fails():
    Path("bad.py").write_text("class Bot:\n def __init__(s, r): pass\n def choose(s, v): return 5")
    with key_mode(seat="bad.py:Bot") as terminal:
        terminal.press("d", "x")
        assert terminal.finish() == 1 and terminal.was_restored
        assert b"returned 5" in terminal.raw


SEQUENCES = [
    *("\x1b[D", "\x1bOD", "\x1b[1;9D", "\x1bf", "\x1bd", "\x1b\x1b[D", "\x1b\r", "\x1b[1;3F"),
    *("\x1b[[D", "\x1b[0m", "\x1b[M\x7fdf", "\x1b[<0;1M", "\x1b[?1;2;4d", "\x1b[97;5u", "\x1b(f"),
    *("\x1b]11;rgb:fdfd/dddd/ffff\x07", "\x1bP>|xterm draft\x1b\\", "\x1b[200~d\rx\rf\x1b[201~"),
]


def test_no_escape_sequence_or_paste_is_a_move():
    with key_mode() as terminal:
        terminal.press(*SEQUENCES, "p")
        terminal.sees("oldest first: Kc")
        assert moves() == ""
        terminal.press("d", *SEQUENCES, "p")
        terminal.sees("+new+", "oldest first: Kc")
    assert moves() == "draw 8h"


def test_an_arrow_that_comes_long_after_its_escape_is_no_move():
    with key_mode() as terminal:
        terminal.press("space")
        terminal.sees("#2s #")
        terminal.press("escape")
        terminal.sees("|2s |")
        terminal.press("[D", "space")
        terminal.sees("#2s #")
        terminal.press("escape")
        terminal.sees("|2s |")
        terminal.press("f")
        terminal.sees("+new+")
    assert moves() == "take Kc"


def test_the_key_that_comes_soon_after_esc_is_not_swallowed():
    with key_mode() as terminal:
        terminal.press("space")
        terminal.sees("#2s #")
        terminal.press("escape")
        time.sleep(0.4)  # prompt-toolkit would wait half a second for more of a sequence.
        terminal.press("f")
        terminal.sees("|2s |", "+new+")


def test_the_next_game_is_chosen_from_menus_by_keys_and_clicks():
    with key_mode() as terminal:
        terminal.press("d", "a", "x")
        terminal.sees("You win the game", "[Again]")
        terminal.press("n")
        terminal.sees("How many")
        terminal.press("enter")
        terminal.click("hard:")
        terminal.sees("Rules?")
        terminal.press("2")
        terminal.sees("How long?")
        terminal.press(*":7 deals", "enter")
        terminal.sees("Round 1 of 7, club", "Hard 10 cards", "[Sort]")
        terminal.press("q")
        terminal.sees("Saved.")
        assert terminal.finish() == 0 and terminal.was_restored


def test_the_command_line_is_edited_and_takes_a_paste_of_several_lines():
    with key_mode() as terminal:
        terminal.press(*":take", "escape")
        terminal.sees(":take")
        terminal.until(lambda: ":take" not in terminal.text)
        terminal.press(*":raw; ", "home", "d", "end")
        terminal.paste("m 7s 7h 7c # a set\r\nsave copy.rummy\nx Jc\nx 8h\n")
        terminal.sees(":draw; m 7s", "x 8h")
        assert moves() == ""
        terminal.press("enter")
        terminal.sees("you don't hold Jc")
    assert moves() == "draw 8h; meld 7c 7h 7s" and Path("copy.rummy").exists()


def test_a_click_made_while_a_bot_thinks_does_nothing():
    with key_mode(seat=waiting_bot()) as terminal:
        terminal.press("d")
        stale = [terminal.find("|8h |"), terminal.find("|30 |")]
        terminal.press("x")
        terminal.until(Path("thinking").exists)
        terminal.press(*(f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m" for x, y in stale), "p")
        Path("go").touch()
        terminal.sees("oldest first")
    assert len(read_file("g.rummy").game.rounds[0].moves()) == 4


def test_the_legend_and_the_help_come_from_the_keys():
    with key_mode() as terminal:
        terminal.sees("D draw  F take  S sort  H hint  ? help  Q quit")
        terminal.press("d")
        terminal.sees("Left/Right move  Space pick  Enter play  L lay off  X discard  ? help")
        terminal.press("?")
        terminal.sees("D           draw from the stock", "Press any key.")
        terminal.press("x", "p")
        terminal.sees("oldest first")
    assert moves() == "draw 8h"


def test_a_deleted_save_is_reported_and_written_again():
    with key_mode() as terminal:
        Path("g.rummy").unlink()
        terminal.press("d")
        terminal.sees("Warning: g.rummy was moved or deleted")
    assert moves() == "draw 8h"


def test_what_was_said_to_one_person_is_not_shown_to_the_next():
    deal = deal_file("", "", "")
    with Terminal("easy", "human", "--from", deal, "--keys", "--ascii") as terminal:
        terminal.sees("Press Enter for Player 1's hand")
        terminal.press("enter", *":d; score; x 8h", "enter")
        terminal.sees("Press Enter for Player 3's hand")
        assert "game to 100" not in terminal.text


def test_a_whole_game_by_mouse():
    with Terminal("hard", "--keys", "--from", deal_file(WINNING_HAND, POOR_HAND)) as terminal:
        terminal.click("[Discard]")
        terminal.sees("Draw first")
        terminal.click("Stock")
        terminal.sees("new")
        terminal.click("[Lay off]")
        terminal.sees("Click a card first")
        terminal.click("[Hint]")
        terminal.sees("This goes rummy")
        terminal.click("[Meld]")
        terminal.sees("1 card ")
        terminal.click("[Discard]")
        terminal.sees("You win the game")
        terminal.click("[Again]")
        terminal.sees("no melds yet", "[Sort]")


def test_the_lesson_is_played_by_keys_and_leads_to_a_game():
    with Terminal("learn", "--keys", "--pace", 0) as terminal:
        terminal.sees("Your aim is to empty your hand", "Press D, or click the stock.")
        terminal.press("f")
        terminal.sees("not in this lesson")
        terminal.click("Stock")
        terminal.sees("(arrows) on K♣ press X")
        terminal.drag("│K♣", "│10♦│")
        terminal.sees("Press F, or click the top discard.")
        terminal.press("f", "a")
        terminal.sees("Three cards gone")
        terminal.press(*":10c; d; m; 2s; d; m; Js; d; m; Ah", "enter")
        terminal.sees("You score the cards", "Press Enter for the next deal")
        terminal.press("enter", *":d; Ks; t; m; 6d", "enter")
        terminal.sees("You go rummy!", "That is why good players")
        terminal.press("enter")
        terminal.sees("That is the whole game")
        terminal.click("easy: a gentle")
        terminal.sees("Easy  10 cards")


def test_a_puzzle_is_solved_by_keys():
    with Terminal("practice", save_game("."), "--keys", "--seed", 1) as terminal:
        terminal.sees("Puzzle 1. Finish the turn.", "[Skip]")
        terminal.press("a", "x")
        terminal.sees("Solved!", "[Next]  [Why]")
        terminal.press("w")
        terminal.sees("Cost     Win  Play")
        terminal.press("space")
        terminal.click("[Leave]")
        assert terminal.finish() == 0 and "You solved 1 of 1 puzzle." in terminal.text


def test_ctrl_l_paints_over_what_another_program_wrote():
    with key_mode() as terminal:
        written = len(terminal.raw)
        terminal.press("\x0c")
        terminal.until(
            lambda: b"Qs" in terminal.raw[written:] and b"Stock" in terminal.raw[written:]
        )


def test_dragging_a_card_that_lays_off_to_the_pile_asks_first():
    shutil.copy(CASES / "table/fit-card.rummy", "g.rummy")
    with Terminal("--resume", "g.rummy", "--keys", "--ascii", "--pace", 0, columns=76) as terminal:
        terminal.sees("Stock")
        terminal.press("d")
        terminal.sees("new")
        terminal.drag("|8h |", "Discard +")
        terminal.sees("Discard 8h anyway?")
