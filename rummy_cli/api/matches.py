"""The public functions for matches and tournaments between bots."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from rummy_cli.api.games import checked_seed
from rummy_cli.arena.competition import USUAL_MARGIN, Competition
from rummy_cli.arena.match import read_recordings
from rummy_cli.arena.results import MatchResult
from rummy_cli.engine.players import Kind
from rummy_cli.engine.rules import Rules
from rummy_cli.notation.house_rules import to_rules
from rummy_cli.public.game import Seat
from rummy_cli.seating.bot_factory import seat_kind, with_name
from rummy_cli.seating.seats import DEFAULT_MOVE_TIMEOUT
from rummy_cli.support.errors import SetupError
from rummy_cli.support.log import log_warning

if TYPE_CHECKING:
    from rummy_cli.arena.standings import TournamentResult

_USUAL_GAMES = 1000
# The path of a file or folder, or None for none.
_File = str | os.PathLike[str] | None


def simulate(
    seats: Sequence[Seat] | Mapping[str, Seat],
    *,
    games: int | None = None,
    rules: Rules | str | None = None,
    seed: int | None = None,
    jobs: int = 1,
    csv: _File = None,
    save: _File = None,
    checkpoint: _File = None,
    recover: bool = False,
    move_timeout: float = DEFAULT_MOVE_TIMEOUT,
    until_sure: bool = False,
    margin: float = USUAL_MARGIN,
    why: bool = False,
    recorded: _File = None,
) -> MatchResult:
    """Play a match between bots, as `rummy simulate` does, and return its result.

    A seat is a SEAT word or a bot's class, and the keys of a mapping are the seats' names. Classes
    run in this process, whatever `jobs` says. Whatever stops the run is raised. `recorded` is the
    command's `--from`. Without that or `until_sure`, there are 1000 `games` by default.
    """
    if games is None and not until_sure and recorded is None:
        games = _USUAL_GAMES
    given = None if rules is None else to_rules(rules)
    competition = _competition(
        games, given or Rules(), seed, jobs, csv, save, checkpoint, recover, move_timeout
    )
    kinds, path = entrants(seats), _optional_path(recorded)
    recordings = read_recordings(path, len(kinds), lambda own: given or own) if path else ()
    match = competition.simulation(kinds, recordings, margin if until_sure else None)
    run = competition.play_simulation(match, why)
    if run.stopped_by:
        raise run.stopped_by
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
    """Play `games` games for each pair of seats, as `rummy tournament` does, and rate them.

    With `gauntlet`, only the first seat plays the others. The rest is as for `simulate`.
    """
    competition = _competition(
        games, rules, seed, jobs, csv, save, checkpoint, recover, move_timeout
    )
    result, run = competition.play_tournament(entrants(seats), gauntlet)
    if run.stopped_by:
        raise run.stopped_by
    return result


def _competition(
    games: int | None,
    rules: Rules | str,
    seed: int | None,
    jobs: int,
    csv: _File,
    save: _File,
    checkpoint: _File,
    recover: bool,
    move_timeout: float,
) -> Competition:
    """Check the arguments that `simulate` and `tournament` share, and make them a competition."""
    return Competition(
        games=None if games is None else int(games),  # A checkpoint cannot hold a numpy integer.
        rules=to_rules(rules),
        seed=None if seed is None else checked_seed(seed),
        jobs=jobs,
        move_timeout=move_timeout,
        recover=recover,
        checkpoint=_optional_path(checkpoint),
        save=_optional_path(save),
        csv=_optional_path(csv),
        warn=log_warning,
    )


def _optional_path(file: _File) -> Path | None:
    return None if file is None else Path(file)


def entrants(seats: Sequence[Seat] | Mapping[str, Seat]) -> list[Kind]:
    """Return the `Kind` of each seat, named by its key if the seats are a mapping.

    Different callables can have one name, as partials of a class do. The later ones get a number.
    """
    if isinstance(seats, str):
        raise SetupError(f"seats are a list, such as ['hard', 'easy'], not {seats!r}")
    if isinstance(seats, Mapping):
        return [with_name(seat_kind(seat), str(name)) for name, seat in seats.items()]
    kinds = [seat_kind(seat) for seat in seats]
    for index, kind in enumerate(kinds):
        first_namesake = kinds[kinds.index(kind)]
        if kind.factory is not first_namesake.factory and not kind.name:
            kinds[index] = replace(kind, name=f"{kind.short_name} #{index + 1}")
    return kinds
