"""The viewer of replays and reviews, on a real pseudo-terminal."""

from pathlib import Path

from helpers import POOR_HAND, ROOT, WINNING_HAND, deal_file, rummy_json
from helpers.mistakes import save_game
from helpers.terminal import Terminal
from rummy_cli.transcript.reader import read_file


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
        terminal.sees("Cost     Win  Play", "Press any key")


def test_the_viewer_lets_you_try_before_it_tells():
    with Terminal("replay", save_game(".")) as terminal:
        terminal.sees("next mistake")
        terminal.press("m")
        terminal.sees("A mistake comes next", "as seen by North")
        assert "Better" not in terminal.text and "J♦" not in terminal.text
        terminal.press("enter")
        terminal.type("3s")
        terminal.sees("Yours: discard 3♠")
        terminal.press("m")
        terminal.sees("North played: discard 2♠", "all hands open")


def test_a_review_by_keys_steps_from_mistake_to_mistake_on_the_table():
    deal = deal_file(WINNING_HAND, POOR_HAND, stock="8h 10h 2h Ks 4d")
    with Terminal("normal", "--from", deal, "--keys", "--pace", 0) as terminal:
        terminal.sees("[Sort]")
        terminal.press(*":d; x 8h; d; x 2h; d; m; 4d", "enter")
        terminal.click("[Review]")
        terminal.sees("Mistake 1 of 2. Round 1, turn 1", "You played: discard 8♥", "Stock 30")
        terminal.press("m")
        terminal.sees("Mistake 2 of 2. Round 1, turn 2", "You played: discard 2♥", "Stock 28")
        terminal.press("b")
        terminal.sees("Mistake 1 of 2")
        terminal.press("s")
        terminal.sees("You won and made 2", "Press any key")
        terminal.press("escape")
        terminal.sees("Mistake 1 of 2")
        terminal.press("q")
        terminal.sees("You go rummy!", "[Again]")
