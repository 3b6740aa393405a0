"""Seeded random keys, clicks, pastes and resizes, on a real pseudo-terminal."""

import os
import random

import pytest

from helpers import COMMAND, ROOT
from helpers.terminal import Terminal
from rummy_cli.transcript.reader import read_file

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")

# None of these leaves, suspends, or asks the coach, which is slow.
NAMED = ["left", "right", "up", "down", "home", "end", "pagedown", "tab", "space", "enter"]
NOISE = ["\x1bf", "\x1b[1;9D", "\x1b[0m", "\x1b[<99;1;1M", "\x1b[<0;999;999M", "\x7f", "é", "🙂"]
PASTES = ["d\nx 7s\n", "m\r\nundo", "sort suit; move 2s last", "\n\n", "\x1b[2J", "李 # x" * 30]
SIZES = [(80, 24), (80, 24), (120, 40), (40, 12), (9, 3)]
# The command, with no click on the words that would leave the game: Quit, Play, Resign and New.
STAYING = [
    *COMMAND[:2],
    "import rummy_cli.ui.screen.keys as keys; target = keys.key_target; "
    "keys.key_target = lambda all, key: None if key.label in list('QPGN') else target(all, key); "
    + COMMAND[2],
]


def act(terminal, rng, keys):
    def somewhere():
        return f"{rng.randint(1, terminal.screen.columns)};{rng.randint(1, terminal.screen.lines)}"

    luck = rng.random()
    if luck < 0.55:
        terminal.press(rng.choice([*keys, *NAMED]))
    elif luck < 0.8:
        down = somewhere()
        terminal.press(f"\x1b[<0;{down}M\x1b[<0;{rng.choice([down, somewhere()])}m")
    elif luck < 0.9:
        terminal.press(rng.choice(NOISE))
    elif luck < 0.97:
        terminal.paste(rng.choice(PASTES))
    else:
        terminal.resize(*rng.choice(SIZES))


def let_loose(terminal, seed, keys):
    rng = random.Random(seed)
    for _ in range(500):
        act(terminal, rng, keys)
        assert terminal.read(0.004), terminal.text
    terminal.resize(80, 24)


@pytest.mark.parametrize(("seed", "seats"), [(1, "easy"), (2, "human"), (3, "normal easy easy")])
def test_key_mode(seed, seats):
    args = [*seats.split(), "--seed", seed, "--target", 10_000, "--save", "g.rummy", "--keys"]
    # A monkey that has picked two cards seldom gets to discard, so it can also type the move.
    discards = ["".join(f":x {rank}{suit}\r" for suit in "cdhs") for rank in "A23456789TJK"]
    with Terminal(*args, command=STAYING) as terminal:
        terminal.sees("Press")
        let_loose(terminal, seed, [*"dddxxxxfalubsy12<>?:pr", *discards])
        terminal.press("enter", "q", "q", "q")  # Out of a typed line, a page and the game.
        assert terminal.finish() == 0 and terminal.was_restored
    assert read_file("g.rummy").game.rounds[0].table.turns > 1


def test_the_prompt():
    with Terminal("easy", "--seed", 1, "--save", "g.rummy") as terminal:
        terminal.at_prompt()
        let_loose(terminal, 1, ["\x15d\r", "\x15m\r", *"dx7s;"])
        # Keys that come between two prompts are edited by the terminal, which may spoil a line.
        terminal.until(lambda: "Saved." in terminal.text or not terminal.child.send("\rquit\r"))
        assert terminal.finish() == 0 and terminal.was_restored
    assert read_file("g.rummy").game.rounds[0].table.turns > 0


def test_the_viewer():
    with Terminal("replay", ROOT / "transcripts/four-players.rummy", command=STAYING) as terminal:
        terminal.sees("move 0 of")
        let_loose(terminal, 1, [*"v?[]"])
        terminal.press("end", "end")
        terminal.sees("wins the game")
        terminal.press("q")
        assert terminal.finish() == 0 and terminal.was_restored
