"""Bots that are commands: what they are told, how they fail, and how they are ended."""

import _thread
import json
import os
import signal
import subprocess
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from helpers import COMMAND, POOR_HAND, WINNING_HAND, deal_file, rummy, rummy_json, wait_until
from helpers.custom_bots import command_bot
from rummy_cli import BotError, simulate
from rummy_cli.arena.batch import play_batch
from rummy_cli.arena.match import Match
from rummy_cli.engine.rules import Rules
from rummy_cli.seating.bot_factory import parse_seat
from rummy_cli.seating.outside import command_line, outside_bot
from rummy_cli.seating.outside.child import Child
from rummy_cli.seating.seats import BotSeats
from rummy_cli.transcript.reader import read_file

HANG_WITH_A_CHILD = (
    "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)']); "
    "open('pids', 'w').write(f'{os.getpid()} {child.pid}'); os.rename('pids', 'hung'); "
    "time.sleep(99)"
)
posix_only = pytest.mark.skipif(os.name != "posix", reason="looks for processes with ps")


def hung_processes_are_gone():
    pids = Path("hung").read_text().replace(" ", ",")
    states = subprocess.run(["ps", "-o", "stat=", "-p", pids], capture_output=True, text=True)
    return all(state.startswith("Z") for state in states.stdout.split())


def test_the_messages_of_two_games():
    deal = deal_file(WINNING_HAND, POOR_HAND)
    report = rummy_json("simulate", command_bot(), "normal", "--from", deal, "--seed", 5)
    messages = list(map(json.loads, Path("log").read_text().splitlines()))
    types = [message["type"] for message in messages]
    assert types == ["start", *["choose"] * 5, "round", "end", "start", "round", "end"]
    start, first = messages[0], messages[1]["view"]
    assert (start["protocol"], start["seat"], start["players"]) == (1, 1, 2)
    assert start["rules"]["target"] == 100 and start["seed"] != messages[8]["seed"]
    assert set(first["hand"]) == set(WINNING_HAND.split())
    assert first["legal_moves"] == ["draw", "take"] and "Jd" not in json.dumps(messages[:6])
    left = POOR_HAND.split()
    assert messages[6:8] == [
        {"type": "round", "winner": 1, "points": 128, "ending": "rummy", "hands": [[], left]},
        {"type": "end", "winner": 1, "totals": [128, 0]},
    ]
    assert messages[8]["seat"] == 2 and report["players"][0]["win_rate_by_seat"] == [1, 0]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("print('thinking...', flush=True); continue", "answered 'thinking...', which is no move"),
        ("print('discard 2c 3c', flush=True); continue", "discard one card"),
        ("print('meld 2c 9d Kh', flush=True); continue", "returned an illegal move"),
        ("os.write(1, b'debug\\ndraw\\n'); continue", "answered 'debug'.* standard error"),
        ("os.write(1, b'draw\\n' * 99); continue", "flooded its output"),
        ("[os.write(1, b'x' * 9999) for _ in iter(int, 1)]", "flooded its output"),
        ("sys.exit(3)", "ended with exit status 3"),
    ],
)
def test_a_command_that_fails_is_named_with_the_cause(fault, cause):
    with pytest.raises(BotError, match=cause) as failure:
        simulate([command_bot(fault), "easy"], games=2, seed=1)
    assert failure.value.bot == command_bot(fault) and "1: " in failure.value.transcript


def test_an_illegal_move_costs_only_its_own_game():
    once = "open('erred', 'w'); print('meld 2c 9d Kh', flush=True); time.sleep(0.1)"
    seat = command_bot(f"if not os.path.exists('erred'): {once}")
    match = ("--games", 6, "--target", 1, "--seed", 1, "--jobs", 1, "--recover")
    assert rummy_json("simulate", seat, "hard", *match)["players"][0]["forfeits"] == 1


@posix_only
def test_a_bot_is_not_charged_while_the_run_is_suspended():
    wait = (
        "open('asked', 'w'); [time.sleep(0.01) for _ in iter(lambda: os.path.exists('go'), True)]"
    )
    match = ["--games", "2", "--target", "1", "--seed", "1", "--jobs", "1", "--move-timeout", "2"]
    run = subprocess.Popen([*COMMAND, "simulate", command_bot(wait), "hard", *match])
    wait_until(Path("asked").exists)
    run.send_signal(signal.SIGSTOP)
    time.sleep(2.2)
    Path("go").touch()
    run.send_signal(signal.SIGCONT)
    assert run.wait() == 0


@posix_only
@pytest.mark.parametrize("said_so_far", ["", "dra"])
def test_ctrl_c_just_before_a_read_does_not_wait_for_the_answer(said_so_far):
    def interrupt():
        wait_until(Path("asked").exists)
        # Like a signal that comes just before a system call, this does not break into the call.
        _thread.interrupt_main()

    script = f"trap 'touch late' TERM; read line; printf '{said_so_far}'; touch asked"
    child = Child(["sh", "-c", f"{script}; sleep 99 & wait"])
    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=interrupt).start()
        child.ask("choose\n", 20)
    child.close()
    assert not Path("late").exists()


@posix_only
def test_a_hung_bot_is_ended_with_its_children(monkeypatch):
    monkeypatch.setattr(outside_bot, "_SECONDS_TO_START", 60)
    match = Match((parse_seat(command_bot(HANG_WITH_A_CHILD)), parse_seat("easy")), 2, 1, Rules())
    with BotSeats(match.seats, move_timeout=1) as seats:
        assert "timed out" in play_batch(match.batch(range(1)), seats).failure.cause
    wait_until(hung_processes_are_gone)


@posix_only
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_no_bot_outlives_a_killed_run(jobs):
    run = subprocess.Popen(
        [*COMMAND, "simulate", command_bot(HANG_WITH_A_CHILD), "easy", "--jobs", jobs]
    )
    wait_until(Path("hung").exists)
    run.kill()
    run.wait()
    wait_until(hung_processes_are_gone)


def test_a_command_plays_against_a_person_and_is_compared_but_never_started_by_a_file():
    seat, deal = command_bot(), deal_file(WINNING_HAND, POOR_HAND)
    done = rummy(seat, "--from", deal, "--save", "g.rummy", input="d; x 8h")
    assert "bot.py draws" in done.stdout
    assert read_file("g.rummy").game.players[1].kind.text == seat
    compared = rummy_json("replay", "g.rummy", "--compare", f"hard,{seat}")
    assert compared["agreement"][1]["agreed"][seat] == compared["agreement"][1]["decisions"] == 2
    Path("log").unlink()
    refused = rummy("--resume", "g.rummy")
    assert refused.returncode == 1 and not Path("log").exists()
    assert 'rummy play "cmd:COMMAND" --resume FILE' in refused.stderr


@pytest.mark.parametrize(
    ("seat", "status", "cause"),
    [
        ("cmd:", 2, "name a command"),
        ("cmd:node 'bot.js", 2, "no closing quotation"),
        ("cmd:no-such-program x", 1, "could not be started: no-such-program"),
    ],
)
def test_a_command_that_cannot_start(seat, status, cause):
    done = rummy("simulate", seat, "easy", "--jobs", 1)
    assert done.returncode == status and cause in done.stderr


@pytest.mark.parametrize(
    ("platform", "command", "words"),
    [
        ("win32", r"C:\bots\new.exe \\host\a.py", [r"C:\bots\new.exe", r"\\host\a.py"]),
        ("win32", r'"C:\My bots\b" "D:\" #1', [r"C:\My bots\b", "D:\\", "#1"]),
        ("win32", r"'C:\My bots\b' x", [r"C:\My bots\b", "x"]),
        ("linux", r"./my\ bot 'a\b' #1", ["./my bot", r"a\b", "#1"]),
    ],
)
def test_how_a_command_is_split(platform, command, words, monkeypatch):
    monkeypatch.setattr(command_line, "sys", SimpleNamespace(platform=platform))
    assert command_line.command_words(command) == words


@pytest.mark.skipif(os.name != "nt", reason="PATHEXT is Windows'")
def test_a_batch_file_is_found_without_its_extension():
    program = command_line.command_words(command_bot().removeprefix("cmd:"))
    Path("mybot.cmd").write_text(f"@{subprocess.list2cmdline(program)}\n")
    assert simulate(["cmd:mybot", "hard"], games=2, rules="target=1", seed=1).games == 2
