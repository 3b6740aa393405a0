"""Start-up time on a pseudo-terminal, against the imports that it cannot do without."""

import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import pexpect

from measuring import announce, run

RUMMY = str(Path(sys.executable).with_name("rummy"))
COMMANDS = {
    "import click": ([sys.executable, "-c", "import click"], pexpect.EOF),
    "rummy --help": ([RUMMY, "--help"], pexpect.EOF),
    "import both": ([sys.executable, "-c", "import click, prompt_toolkit"], pexpect.EOF),
    "first table": ([RUMMY], "Your hand"),
    "prompt ready": ([RUMMY], "draw from the stock"),
}
BASES = {
    "rummy --help": "import click",
    "first table": "import both",
    "prompt ready": "import both",
}


def seconds_until(command, sign, home):
    """Start a command on a pseudo-terminal, and return the seconds until `sign` appears."""
    started = time.perf_counter()
    env = {**os.environ, "RUMMY_HOME": home, "TERM": "xterm"}
    child = pexpect.spawn(command[0], command[1:], env=env, cwd=home)
    child.expect(sign)
    seconds = time.perf_counter() - started
    child.close(force=True)
    return seconds


def practice_times():
    """Time five starts of `rummy practice`, with 500 saves that were never analysed."""
    with tempfile.TemporaryDirectory() as home:
        games = Path(home) / "games"
        run("simulate", "normal", "hard", "--games", 500, "--seed", 1, "--save", games)
        for path in games.iterdir():
            path.write_text(path.read_text().replace("(normal)", "(human)"))
        return [seconds_until([RUMMY, "practice"], "skip", home) for _ in range(5)]


def main():
    announce()
    with tempfile.TemporaryDirectory() as home:
        rounds = [
            {name: seconds_until(*command, home) for name, command in COMMANDS.items()}
            for _ in range(21)
        ]
    times = {name: median(each[name] for each in rounds) for name in COMMANDS}
    for name, seconds in times.items():
        ratio = f", {seconds / times[BASES[name]]:.2f}x {BASES[name]}" if name in BASES else ""
        print(f"{name}: {seconds * 1000:.0f} ms{ratio}")
    print("the first puzzle:", ", ".join(f"{seconds:.2f} s" for seconds in practice_times()))


if __name__ == "__main__":
    main()
