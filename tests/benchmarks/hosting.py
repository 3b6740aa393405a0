"""Five guests play over SSH on the loopback address, and their connections drop at random.

python tests/benchmarks/hosting.py [GAMES]

The host is the real command, on a pseudo-terminal. Each person plays Normal's move for the position
in the save, and waits until the others have it on their screens.
"""

import asyncio
import random
import re
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

sys.path.append(str(Path(__file__).parents[1]))
from helpers.guests import LOOPBACK, Guest
from helpers.terminal import Terminal
from measuring import announce
from rummy_cli import load_transcript, new_bot

NAMES = ["Host", "Ann", "Bo", "Cy", "Di", "Ed"]
DROPS_A_MOVE = 0.02
WINDOW = (80, 60)  # Tall enough that no score sheet waits for Enter.


class Listener(Guest):
    """It keeps the bytes with their times. Emulating five screens would be most of the work."""

    async def _read(self):
        self.arrivals = []
        while data := await self.process.stdout.read(65536):
            self.arrivals.append((time.monotonic(), data))

    async def arrival_of(self, text):
        """When the text came, counted from the last `forget`."""
        deadline = time.monotonic() + 30
        while time.monotonic() < deadline:
            await asyncio.sleep(0.002)
            so_far = b""
            for moment, data in self.arrivals:
                so_far += data
                if text.encode() in so_far:
                    return moment
        sys.exit(f"{text!r} never came")


async def play(host, home, games):
    host.sees("SHA256")
    port = int(re.search(r"ssh -p (\d+)", host.text)[1])
    codes = dict(enumerate(re.findall(r"code (\S+)", host.text), 1))
    asyncio.get_running_loop().add_reader(host.child.child_fd, host.child.read_nonblocking, 65536)

    async def join(seat):
        guest = await Listener.join(port, codes[seat], NAMES[seat], WINDOW, {"NO_COLOR": "1"})
        await guest.arrival_of("You are")
        return guest

    people = {seat: await join(seat) for seat in codes}
    await people[1].arrival_of("Round 1")
    rng, normal, seen = random.Random(1), new_bot("normal", random.Random()), set()
    delays, drops, moves, lost = [], 0, 0, 0
    for _ in range(games):
        while not (new := set(home.glob("games/*.rummy")) - seen):
            await asyncio.sleep(0.01)
        (save,), sent = new, []
        seen |= new
        await asyncio.sleep(0.2)
        while (game := load_transcript(save)).winner is None:
            view = game.view()
            seat, move, is_dropped = view.seat - 1, normal.choose(view), None
            if rng.random() < DROPS_A_MOVE:
                is_dropped, drops = rng.choice([seat or 1, *codes]), drops + 1
                people[is_dropped].connection.abort()
                people[is_dropped] = await join(is_dropped)
            for guest in people.values():
                guest.arrivals.clear()
            sent.append(move)
            started = time.monotonic()
            (people[seat] if seat else host).type(str(move))
            told = f"{NAMES[seat]} {'lays off' if move.verb == 'layoff' else move.verb + 's'}"
            times = [await people[at].arrival_of(told) for at in people if at != seat]
            delays.append(max(times) - started)
            await asyncio.sleep(0.1)  # No person is quicker, and a guest's rate has a limit.
        moves += len(sent)
        lost += sent != [move for _, move in game.decisions()]
        people[1].type("again")
    print(f"{games} games, {moves} moves, {drops} drops; {lost} saves differ from the moves sent")
    figures = median(delays), quantiles(delays, n=20)[-1], max(delays)
    print("to the last guest: median {:.3f} s, 95% {:.3f} s, worst {:.3f} s".format(*figures))


def main():
    announce()
    args = ["host", *["guest"] * 5, "--listen", LOOPBACK, "--port", 0, "--target", 30, "--seed", 1]
    with tempfile.TemporaryDirectory() as home:
        options = {"columns": WINDOW[0], "rows": WINDOW[1], "env": {"RUMMY_HOME": home}}
        with Terminal(*args, cwd=home, **options) as host:
            asyncio.run(play(host, Path(home), int([*sys.argv, 20][1])))


if __name__ == "__main__":
    main()
