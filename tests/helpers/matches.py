"""Matches and their results for the arena's tests, and a run in the background."""

import subprocess

from helpers import COMMAND
from rummy_cli.arena.match import (
    GameResult,
    Match,
)
from rummy_cli.arena.results import MatchResult
from rummy_cli.engine.rules import Rules
from rummy_cli.seating.bot_factory import parse_seat

# Options that make a match quick and repeatable.
SHORT = ("--seed", 1, "--target", 1, "--jobs", 1)


def start_command(*args):
    """Start `rummy` with these arguments, and return the running process."""
    return subprocess.Popen([*COMMAND, *map(str, args)], stdout=subprocess.PIPE)


def match_of(seats="hard normal", games=1000, **fields):
    """Return a match on seed 1 between the SEAT words in `seats`."""
    return Match(tuple(map(parse_seat, seats.split())), games, 1, Rules(), **fields)


def game_result(number, winner, players=2, **fields):
    """Return the result of a game of one round that nobody played."""
    nothing = [0] * players
    usual = GameResult(
        number, 1, winner, nothing, nothing, nothing, 1, 9, 0, 0, "", [], None, False
    )
    return usual._replace(**fields)


def result_of(*rotations, **fields):
    """Return a match's totals. Each rotation is the winners of its games, as digits."""
    size = len(rotations[0])
    result = MatchResult(match_of("hard " * size, **fields))
    for winners in rotations:
        result.add(
            [game_result(result.games + n, int(who), size) for n, who in enumerate(winners, 1)]
        )
    return result
