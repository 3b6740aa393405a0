"""How long a daily's result takes, and the longest that its progress bar stands still.

Each daily is scored in a new process, so that loading numpy and the networks is counted.
"""

import time
from datetime import date, timedelta
from itertools import pairwise
from multiprocessing import get_context
from statistics import median

from measuring import announce

# isort: split
from rummy_cli.engine.players import Kind
from rummy_cli.seating.game_setup import seat_bots
from rummy_cli.storage.record import NullRecord
from rummy_cli.study.daily import daily_game, score_daily
from rummy_cli.ui.reports.daily import daily_report

FIRST_DAY, DAYS = date(2027, 1, 1), 5
PLAYERS = ("easy", "rival@1000", "hard")


def timed_result(player, day):
    """Return the processor time of the result, its longest step, and the last screen's rows."""
    game = daily_game(day).game
    seat_bots(game, [Kind(player), Kind("normal")]).run()
    times = [time.process_time()]
    score = score_daily(game, NullRecord(), lambda *_: times.append(time.process_time()))
    rows = len(daily_report(score, "last", 79, plain=False))
    times.append(time.process_time())
    return times[-1] - times[0], max(later - earlier for earlier, later in pairwise(times)), rows


def main():
    announce()
    dailies = [(player, FIRST_DAY + timedelta(at)) for player in PLAYERS for at in range(DAYS)]
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        seconds, steps, rows = zip(*pool.starmap(timed_result, dailies, chunksize=1), strict=True)
    print(
        f"{len(dailies)} results: {median(seconds):.2f} s at the median, {max(seconds):.2f} s at "
        f"worst; the longest step {max(steps):.2f} s; at most {max(rows)} rows"
    )


if __name__ == "__main__":
    main()
