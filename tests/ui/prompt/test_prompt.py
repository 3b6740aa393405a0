"""The prompt on a real pseudo-terminal."""

import os
import signal
from pathlib import Path

import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_file, rummy, rummy_json
from helpers.sittings import saved_games
from helpers.terminal import Terminal
from rummy_cli.storage.record import Record
from rummy_cli.transcript.reader import read_file

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


@pytest.fixture
def game():
    return ("normal", "--from", deal_file(WINNING_HAND, POOR_HAND))


def test_a_first_game_from_the_deal_to_the_record(game):
    with Terminal(*game) as terminal:
        terminal.at_prompt("draw from the stock")
        terminal.sees("Empty your hand", "|7♠ |", "Normal 10 cards")
        terminal.type("d")
        terminal.at_prompt("go out")
        terminal.type("7s")
        terminal.sees("You could meld 7♣ 7♥ 7♠. Discard 7♠ anyway?")
        terminal.type("n")
        terminal.at_prompt()
        terminal.type("8h")
        terminal.sees("Normal draws, discards")
        terminal.at_prompt("draw from the stock")
        terminal.type("d; m; 2h")
        terminal.sees("You go rummy!", "You win the game")
        terminal.leave_the_table()
        terminal.sees("rummy analyze last")
        assert terminal.finish() == 0
    stats = rummy_json("stats")
    assert (stats["played"], stats["won"], stats["rummies"]) == (1, 1, 1)
    assert rummy_json("replay", "last")["winner"] == 1
    assert "You won" in rummy("games").stdout
    with Terminal() as terminal:
        terminal.at_prompt()
        assert "Empty your hand" not in terminal.text and "Unfinished" not in terminal.text


def test_the_score_sheet_is_still_on_screen_with_the_next_deal(game):
    with Terminal(*game, "--target", 500) as terminal:
        terminal.at_prompt()
        terminal.type("d; m; 8h")
        terminal.sees("Round 1: You go rummy!", "Round 2, game to 500")
        terminal.at_prompt()
        assert "Round 1: You go rummy!" in terminal.text


def test_the_pace_is_remembered_and_a_key_skips_it_and_is_kept(game):
    with Terminal(*game, "--pace", 0.3) as terminal:
        terminal.at_prompt()
        terminal.type("d; 8h")
        terminal.sees("Normal draws.")
        terminal.sees("Normal draws, discards 10♥.")
        terminal.at_prompt("take 10h")
        assert terminal.text.count("Normal draws") == 1 and b"7m10" in terminal.raw  # Reversed.
    with Terminal(*game, "--pace", 5) as terminal:
        terminal.at_prompt()
    assert Record(pytest.fail).settings()["pace"] == "5"
    with Terminal(*game) as terminal:
        terminal.at_prompt()
        terminal.type("d; 8h")
        terminal.sees("Normal draws.")
        terminal.press(*"sco")
        terminal.sees("> sco", "take 10h")


def test_the_enter_that_skips_a_bots_last_turn_does_not_leave_the_game():
    with Terminal("normal", "--from", deal_file(POOR_HAND, WINNING_HAND), "--pace", 5) as terminal:
        terminal.at_prompt()
        terminal.type("d; x Kd")
        terminal.sees("Normal takes K♦.")
        terminal.press("enter")
        terminal.sees("What next")
        terminal.type("pardon")
        terminal.sees("pardon")
        terminal.type("")
        assert terminal.finish() == 0 and terminal.text.count("What next") == 2


def test_line_editing(game):
    with Terminal(*game) as terminal:
        terminal.at_prompt()
        terminal.press("dr", "tab")
        terminal.sees("> draw")
        terminal.press("ctrl-c")
        terminal.at_prompt("draw from the stock")
        terminal.type("score")
        terminal.sees("You: 0")
        terminal.type("help")
        terminal.sees("takeback ", "Cards look like")
        terminal.at_prompt()
        terminal.press("ctrl-r", "sco")
        terminal.sees("score\n")
        terminal.press("enter", "enter")
        terminal.until(lambda: "You: 0" in terminal.text.partition("Cards look like")[2])
        terminal.at_prompt()
        terminal.press("ctrl-d")
        terminal.sees("rummy play --resume")
        assert terminal.finish() == 0


def test_pasted_lines_are_one_command_each_and_wait_for_enter(game):
    with Terminal(*game, "--save", "g.rummy") as terminal:
        terminal.at_prompt()
        terminal.press("\x1b[0m")
        terminal.paste("save copy.rummy\r\nd # first\nm 7s 7h 7c\n")
        terminal.sees("m 7s 7h 7c")
        assert read_file("g.rummy").game.rounds[0].moves() == []
        terminal.press("enter")
        terminal.sees("You meld")
    assert len(read_file("copy.rummy").game.rounds[0].moves()) == 2


def test_a_file_deleted_after_the_last_move_is_written_again_on_leaving(game):
    with Terminal(*game, "--save", "g.rummy") as terminal:
        terminal.at_prompt()
        terminal.type("d")
        terminal.sees("+new+")
        Path("g.rummy").unlink()
        terminal.type("quit")
        terminal.sees("moved or deleted", "Saved.")
    assert len(read_file("g.rummy").game.rounds[0].moves()) == 1


def test_a_killed_game_is_mentioned_and_resumes_in_mid_turn(game):
    with Terminal(*game) as terminal:
        terminal.at_prompt()
        terminal.type("d; m 7s 7h 7c")
        terminal.sees("You meld")
        terminal.child.kill(signal.SIGKILL)
    with Terminal() as terminal:
        terminal.sees("Unfinished game")
    assert "You draw 8h" in rummy("replay", "last").stdout
    with Terminal("--resume") as terminal:
        terminal.sees("1: 7♣ 7♥ 7♠", "+new+")


def test_choices_are_remembered_at_a_terminal_alone():
    with Terminal("hard", "easy", "--rules", "club", "--target", 50) as terminal:
        terminal.at_prompt()
    with Terminal() as terminal:
        terminal.sees("Hard", "Easy", "game to 50, club")
    assert "Normal" in rummy().stdout


def test_two_people_never_see_each_other_s_cards(game):
    with Terminal("human", *game[1:], "--name", "Ann", "--name", "Bo", "--ascii") as terminal:
        terminal.sees("Press Enter for Ann's hand")
        terminal.press("enter")
        terminal.at_prompt()
        terminal.type("d; x 2s")
        terminal.sees("Press Enter for Bo's hand", "Ann draws, discards 2s.")
        assert "8h" not in terminal.text and "Qd" not in terminal.text and "Jc" not in terminal.text
        terminal.press("enter")
        terminal.sees("|Jc |")
        terminal.at_prompt()
        terminal.press("up", *"score")
        terminal.sees("> score")
        assert "Qd" not in terminal.text


@pytest.mark.parametrize(
    ("env", "flags", "card", "coloured"),
    [
        ({}, [], "Q♥", True),
        ({"NO_COLOR": "1"}, [], "Q♥", False),
        ({}, ["--ascii"], "Qh", True),
        ({"LC_ALL": "C"}, [], "Qh", True),
        ({"TERM": "dumb"}, [], "Qh", False),
    ],
)
def test_kinds_of_terminal(game, env, flags, card, coloured):
    with Terminal(*game, *flags, env=env) as terminal:
        column, row = terminal.find(card)
        assert (terminal.screen.buffer[row - 1][column].fg == "red") == coloured
        terminal.sees("\n>\n")
        terminal.type("d; m; 8h")
        terminal.leave_the_table()
        assert terminal.finish() == 0
        assert (b"\x1b" in terminal.raw) == (env.get("TERM") != "dumb")


def test_a_tiny_window_and_a_resize(game):
    with Terminal(*game, columns=12, rows=4) as terminal:
        terminal.at_prompt()
        terminal.resize(40, 24)
        terminal.type("d")
        terminal.sees("Stock [30]", "+new+")
        terminal.type("help")
        terminal.sees("takeback ", "quit ", "Cards look like")


def test_an_unusable_data_folder_warns_once_and_save_is_the_way_out(game, home):
    home.write_text("a file is in the way")
    with Terminal(*game) as terminal:
        terminal.at_prompt()
        terminal.type("d; save rescue.rummy; m; 8h")
        terminal.leave_the_table()
        assert terminal.finish() == 0
        assert terminal.raw.count(b"warning") == 1 and b"save PATH" in terminal.raw
        assert "rummy analyze rescue.rummy" in terminal.text
    assert read_file("rescue.rummy").game.winner == 0


def test_the_coach_draws_its_cards_as_the_table_does(game):
    with Terminal(*game) as terminal:
        terminal.at_prompt()
        terminal.type("d; hint Qh")
        terminal.sees("Yours: discard Q♥", "Best: meld")


def test_real_cards_at_a_terminal_are_saved_but_not_counted():
    with Terminal("coach", "--target", 1) as terminal:
        terminal.at_prompt("Type your 10 cards")
        terminal.type(f"{WINNING_HAND}; dealer 1; Kc")
        terminal.at_prompt("Player 2's turn: d or t")
        terminal.type("d; 9c; d 8h")
        terminal.at_prompt("go out")
        terminal.press("ctrl-d")
        terminal.sees("rummy coach --resume")
    with Terminal("coach", "--resume") as terminal:
        terminal.at_prompt("go out")
        terminal.type("m; 8h; 40")
        terminal.sees("You win the game", "You: 80", "Finish, undo")
        terminal.type("")
        assert terminal.finish() == 0
    assert rummy_json("stats")["played"] == 0 and rummy_json("replay", "last")["winner"] == 1


def test_a_long_simulation_shows_progress_and_ctrl_c_gives_the_result():
    with Terminal("simulate", "hard", "normal", "--games", 9_000_000) as terminal:
        terminal.sees("hard", "%", "/9000000", "left")
        terminal.press("ctrl-c")
        terminal.sees("Interrupted")
        assert terminal.finish() == 130


def test_after_a_game_come_its_review_practice_and_another(home):
    with Terminal(
        "hard", "--from", deal_file(WINNING_HAND, POOR_HAND), "--name", "Ann"
    ) as terminal:
        terminal.at_prompt()
        assert "Type learn" in terminal.text
        terminal.type("d; m; 8h")
        terminal.sees("Ann wins the game", "again, review, practice")
        terminal.type("review")
        terminal.sees("Ann won and made no mistake", "for more")
        terminal.type("")
        terminal.sees("What next")
        terminal.type("practice")
        terminal.at_prompt("skip")
        terminal.type("quit")
        terminal.type("again")
        terminal.at_prompt("d: draw from the stock")
    first, second = saved_games(home)
    assert second.players == first.players and (first.winner, second.winner) == (0, None)
    assert rummy_json("stats")["played"] == 1
