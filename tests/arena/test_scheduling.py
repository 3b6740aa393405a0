"""How a match is cut into batches, and when it moves to worker processes."""

import pytest

from helpers.matches import match_of
from rummy_cli.arena import scheduling
from rummy_cli.arena.batch import BatchExecutor
from rummy_cli.arena.match import (
    BatchResult,
)


@pytest.mark.parametrize(
    ("seconds_a_rotation", "rotations", "at_once", "sizes"),
    [
        (4, 3, 1, [1, 1, 1]),  # Slower than a batch should take.
        (1 / 8, 20, 1, [1, 8, 8, 3]),  # A second's worth at a time.
        (1 / 4096, 1500, 1, [1, 20, 420, 500, 500, 59]),  # They grow by steps, up to a limit.
        (1 / 4096, 12, 2, [1, 1, 6, 4]),  # The last ones are shared out.
    ],
)
def test_batches_are_sized_by_the_pace_so_far(seconds_a_rotation, rotations, at_once, sizes):
    started = []

    def start(batch):
        started.append(len(batch.rotations))
        return lambda: BatchResult(
            list(batch.rotations), len(batch.rotations) * seconds_a_rotation, None
        )

    schedule = scheduling._Schedule(match_of(games=2 * rotations), 0)
    executor = BatchExecutor(start, lambda: at_once, 1.0)
    assert list(schedule.run_on(executor)) == list(range(rotations))
    assert started == sizes


@pytest.mark.parametrize(
    ("seats", "games", "jobs", "workers"),
    [
        ("hard easy", 2, 3, None),
        ("hard easy", 4, 3, 2),
        ("hard easy", 4, None, None),
        ("hard easy", 10**8, None, 4),
        ("hard expert", 100, None, 4),
    ],
)
def test_workers_are_started_only_where_they_help(seats, games, jobs, workers, monkeypatch):
    def leave(match, count):
        raise SystemExit(count)

    monkeypatch.setattr(scheduling, "usable_cores", lambda: 4)
    monkeypatch.setattr(scheduling, "_local_workers", leave)
    monkeypatch.setattr(scheduling, "_WORTH_WORKERS_SECONDS", 60)
    try:
        list(scheduling.play_rotations(match_of(seats, games), 0, scheduling.Workers(jobs)))
    except SystemExit as left:
        assert left.code == workers
    else:
        assert workers is None
