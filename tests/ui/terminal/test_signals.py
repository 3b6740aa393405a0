"""Ctrl-C, Ctrl-Z and other signals, on a real pseudo-terminal."""

import os
import shlex
import signal
from pathlib import Path

import pytest

from helpers import COMMAND, POOR_HAND, ROOT, WINNING_HAND, deal_file, waiting_bot
from helpers.terminal import Terminal
from rummy_cli.transcript.reader import read_file

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")

# For each screen: its arguments, what shows that it is ready, and the keys of a whole turn.
SCREENS = {
    "prompt": (["--from", "deal.rummy"], "draw from the stock", "d; x 8h\r"),
    "keys": (["--from", "deal.rummy", "--keys"], "D draw", "dx"),
    "viewer": (["replay", "deal.rummy"], "next mistake", ""),
}


@pytest.fixture(autouse=True)
def deal():
    deal_file(WINNING_HAND, POOR_HAND, kinds=["human", "normal"])


@pytest.mark.parametrize(
    ("screen", "name"),
    [
        *((screen, "SIGTERM") for screen in SCREENS),
        ("prompt", "SIGHUP"),
        ("prompt", "SIGUSR1"),
        ("keys", "SIGQUIT"),
        ("keys", "SIGINT"),
        ("viewer", "SIGALRM"),
    ],
)
def test_a_signal_leaves_the_terminal_as_it_was(screen, name):
    args, ready, _ = SCREENS[screen]
    with Terminal(*args) as terminal:
        terminal.sees(ready)
        assert not terminal.is_restored()
        terminal.child.kill(number := getattr(signal, name))
        assert terminal.finish() == 128 + number and terminal.was_restored


@pytest.mark.parametrize("screen", ["prompt", "keys"])
@pytest.mark.parametrize("moment", ["with the move", "while thinking"])
def test_ctrl_c_stops_a_bot_that_would_think_for_ever(screen, moment):
    args, ready, turn = SCREENS[screen]
    with Terminal(waiting_bot(), *args, "--save", "g.rummy") as terminal:
        terminal.sees(ready)
        if moment == "while thinking":
            terminal.press(turn)
            terminal.until(Path("thinking").exists)
            terminal.press("ctrl-c")
        else:
            terminal.press(f"{turn}\x03")
        assert terminal.finish() == 130 and terminal.was_restored
    assert list(map(str, read_file("g.rummy").game.rounds[0].moves())) == ["draw 8h", "discard 8h"]


def test_sigterm_while_a_bot_thinks_in_key_mode():
    args, ready, turn = SCREENS["keys"]
    with Terminal(waiting_bot(), *args) as terminal:
        terminal.sees(ready)
        terminal.press(turn)
        terminal.until(Path("thinking").exists)
        terminal.child.kill(signal.SIGTERM)
        assert terminal.finish() == 143 and terminal.was_restored


@pytest.mark.parametrize("screen", SCREENS)
def test_ctrl_z_suspends_and_fg_goes_on(screen):
    args, ready, _ = SCREENS[screen]
    # With job control, this shell says when the game has stopped, and then continues it.
    script = f"{shlex.join([*COMMAND, *args])}; echo suspended; read line; fg"
    with Terminal(command=["sh", "-mc", script]) as terminal:
        terminal.sees(ready)
        terminal.press("ctrl-z")
        terminal.sees("suspended")
        assert terminal.is_restored()
        seen = len(terminal.raw)
        terminal.press("enter")
        terminal.until(lambda: ready.split()[-1].encode() in terminal.raw[seen:])
        assert not terminal.is_restored()
        terminal.press("ctrl-d")
        assert terminal.finish() == 0 and terminal.was_restored


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="needs Linux's /proc")
def test_a_killed_worker_of_analyze_gives_one_line():
    def workers():
        children = Path(f"/proc/{terminal.child.pid}/task/{terminal.child.pid}/children")
        commands = {pid: Path(f"/proc/{pid}/cmdline") for pid in children.read_text().split()}
        return [
            int(pid) for pid, command in commands.items() if "spawn_main" in command.read_text()
        ]

    with Terminal("analyze", ROOT / "transcripts", "--jobs", 2) as terminal:
        terminal.until(lambda: len(workers()) == 2)
        os.kill(workers()[0], signal.SIGKILL)
        assert terminal.finish() == 1 and "a worker process was killed" in terminal.text


@pytest.mark.parametrize("screen", ["prompt", "keys"])
@pytest.mark.parametrize("moment", ["with the command", "while the coach loads"])
def test_ctrl_c_stops_a_first_hint_deep_and_the_game_goes_on(screen, moment):
    args, ready, _ = SCREENS[screen]
    signalling = (
        "import os, signal, sys; "
        "sys.addaudithook(lambda event, args: event == 'import' and args[0] == 'numpy' "
        "and os.kill(os.getpid(), signal.SIGINT)); "
    )
    command = [*COMMAND[:2], signalling + COMMAND[2]] if moment.startswith("while") else COMMAND
    with Terminal(*args, command=command) as terminal:
        terminal.sees(ready)
        start = ":" if screen == "keys" else ""
        terminal.press(f"{start}hint deep\r" + ("\x03" if moment.startswith("with") else ""))
        terminal.sees("stopped", ready)
        terminal.type(f"{start}hint")
        terminal.sees("Best:")
