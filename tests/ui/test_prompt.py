"""The prompt on a real pseudo-terminal."""

import os
import signal
from pathlib import Path

import pytest

from helpers import POOR_HAND, ROOT, WINNING_HAND, deal_file, rummy, rummy_json
from rummy_cli.storage.record import Record
from rummy_cli.transcript.reader import read_file

Terminal = pytest.importorskip("helpers.terminal").Terminal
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
    assert Record(pytest.fail).settings()["pace"] == "5.00"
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
        terminal.sees("> help", "draw from the stock", "Cards look like")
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
        terminal.sees("> help", "quit ", "Cards look like")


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
        terminal.sees("You win the game", "You: 80", "Press Enter to finish")
        terminal.type("")
        assert terminal.finish() == 0
    assert rummy_json("stats")["played"] == 0 and rummy_json("replay", "last")["winner"] == 1


def test_a_long_simulation_shows_progress_and_ctrl_c_gives_the_result():
    with Terminal("simulate", "hard", "normal", "--games", 9_000_000) as terminal:
        terminal.sees("hard", "%", "/9000000", "left")
        terminal.press("ctrl-c")
        terminal.sees("Interrupted")
        assert terminal.finish() == 130


def test_the_viewer_steps_and_plays_on_without_touching_the_file(home):
    Path("g.rummy").write_bytes(original := (ROOT / "transcripts/hard.rummy").read_bytes())
    with Terminal("replay", "g.rummy") as terminal:
        terminal.sees("move 0 of", "all hands open")
        for keys, seen in [
            (["right", "right", "left"], "move 1 of"),
            (["home", "down", "v"], "as seen by"),
            (["pagedown"], "Round 2 of"),
            (["end"], "wins the game"),
            (["home", "space"], "move 2 of"),
            (["home", "down", "down", "p"], "Playing on as a new game"),
        ]:
            terminal.press(*keys)
            terminal.sees(seen)
        terminal.at_prompt()
        terminal.type("d")
        terminal.sees("You draw")
    (saved,) = home.glob("games/*.rummy")
    assert read_file(saved).game.rounds[0].table.turns == 3
    assert Path("g.rummy").read_bytes() == original


def test_last_is_still_the_game_being_studied_after_playing_on(home):
    (home / "games").mkdir(parents=True)
    (home / "games/a.rummy").write_bytes((ROOT / "transcripts/hard.rummy").read_bytes())
    with Terminal("replay", "last") as terminal:
        terminal.sees("move 0 of")
        terminal.press("down", "down", "p")
        terminal.at_prompt()
        terminal.type("d; quit")
        assert terminal.finish() == 0
    assert Path(rummy_json("replay", "last")["file"]).name == "a.rummy"
    with Terminal("--resume") as terminal:
        terminal.sees("+new+")


def test_playing_on_from_a_mistake_takes_the_seat_that_made_it(home):
    with Terminal("replay", ROOT / "transcripts/hard.rummy") as terminal:
        terminal.sees("next mistake")
        terminal.press("m")
        terminal.sees("A mistake comes next", "as seen by Normal")
        terminal.press("p")
        terminal.at_prompt()
        terminal.type("discard 5d")
        terminal.sees("You discard 5♦")
    (saved,) = home.glob("games/*.rummy")
    assert read_file(saved).game.human_seats() == [1]


def test_the_viewer_jumps_to_a_mistake():
    deal = deal_file(WINNING_HAND, POOR_HAND, moves=["1: draw 8h; discard Qs"])
    with Terminal("replay", deal) as terminal:
        terminal.sees("next mistake")
        terminal.press("m")
        terminal.sees("A mistake comes next")
        terminal.press("m")
        terminal.sees("North played: discard Q♠", "Better: meld", "move 1 of")
        terminal.press(*":hint 8h", "enter")
        terminal.sees("Yours: discard 8♥")
        terminal.press("w")
        terminal.sees("Caught Wanted", "Press any key")
