"""The public functions for matches and tournaments between bots."""

import os
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from rummy_cli.api.games import checked_seed
from rummy_cli.arena.competition import Competition
from rummy_cli.arena.results import MatchResult
from rummy_cli.arena.run import Outputs
from rummy_cli.arena.scheduling import Workers
from rummy_cli.bots.roster import is_slow
from rummy_cli.engine.players import Kind
from rummy_cli.engine.rules import Rules
from rummy_cli.notation.house_rules import to_rules
from rummy_cli.public.game import Seat
from rummy_cli.seating.bot_factory import seat_kind, with_name
from rummy_cli.seating.seats import DEFAULT_MOVE_TIMEOUT
from rummy_cli.support.errors import SetupError
from rummy_cli.support.machine import one_blas_thread
from rummy_cli.support.wording import printable

if TYPE_CHECKING:
    from rummy_cli.arena.standings import TournamentResult

_File = str | os.PathLike[str] | None


def simulate(
    seats: Sequence[Seat] | Mapping[str, Seat],
    *,
    games: int = 1000,
    rules: Rules | str = "standard",
    seed: int | None = None,
    jobs: int = 1,
    csv: _File = None,
    save: _File = None,
    checkpoint: _File = None,
    recover: bool = False,
    move_timeout: float = DEFAULT_MOVE_TIMEOUT,
) -> MatchResult:
    """Play what `rummy simulate` would. The keys of a mapping are the seats' names.

    Classes run in this process, whatever `jobs`.
    """
    outputs = Outputs(_path(save), _path(csv), _path(checkpoint))
    competition = _competition(games, rules, seed, jobs, outputs, recover, move_timeout)
    kinds = _entrants(seats)
    with _threads_as_in_the_command(kinds):
        run = competition.play([competition.match(kinds)])
    if run.stop:
        raise run.stop
    return run.results[0]


def tournament(
    seats: Sequence[Seat] | Mapping[str, Seat],
    *,
    games: int | None = None,
    rules: Rules | str = "standard",
    seed: int | None = None,
    jobs: int = 1,
    csv: _File = None,
    save: _File = None,
    checkpoint: _File = None,
    recover: bool = False,
    move_timeout: float = DEFAULT_MOVE_TIMEOUT,
    gauntlet: bool = False,
) -> "TournamentResult":
    """Play what `rummy tournament` would, with `games` for each pair. See `simulate`."""
    outputs = Outputs(_path(save), _path(csv), _path(checkpoint))
    competition = _competition(games, rules, seed, jobs, outputs, recover, move_timeout)
    kinds = _entrants(seats)
    with _threads_as_in_the_command(kinds):
        result, run = competition.play_tournament(kinds, gauntlet)
    if run.stop:
        raise run.stop
    return result


def _competition(
    games: int | None,
    rules: Rules | str,
    seed: int | None,
    jobs: int,
    outputs: Outputs,
    recover: bool,
    move_timeout: float,
) -> Competition:
    if jobs < 1:
        raise SetupError(f"jobs must be 1 or more, not {jobs}")
    games = None if games is None else int(games)  # A checkpoint could not hold a numpy integer.
    seed = None if seed is None else checked_seed(seed)
    where = Workers(jobs, warn=_warn)
    return Competition(games, to_rules(rules), seed, move_timeout, recover, outputs, where)


def _path(file: _File) -> Path | None:
    return None if file is None else Path(file)


def _entrants(seats: Sequence[Seat] | Mapping[str, Seat]) -> list[Kind]:
    """Different callables can have one name, as partials of a class do. Later ones get a number."""
    if isinstance(seats, str):
        raise SetupError(f"seats are a list, such as ['hard', 'easy'], not {seats!r}")
    if isinstance(seats, Mapping):
        return [with_name(seat_kind(seat), str(name)) for name, seat in seats.items()]
    kinds = list(map(seat_kind, seats))
    return [
        kind
        if kind.factory is kinds[kinds.index(kind)].factory
        else replace(kind, name=kind.name or f"{kind.short_name} #{place}")
        for place, kind in enumerate(kinds, 1)
    ]


def _threads_as_in_the_command(kinds: list[Kind]) -> AbstractContextManager[None]:
    """The rule-based levels use no numpy, so their matches need not load it."""
    return one_blas_thread() if any(map(is_slow, kinds)) else nullcontext()


def _warn(text: str) -> None:
    import logging  # Few runs warn.

    logging.getLogger("rummy_cli").warning(printable(text))
