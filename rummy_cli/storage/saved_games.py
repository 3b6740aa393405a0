"""Finding the user's saved games: those in the data folder, and those saved elsewhere by name."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rummy_cli.engine.errors import RummyError
from rummy_cli.engine.game import GameState
from rummy_cli.storage.data_folder import games_folder
from rummy_cli.storage.profile import Profile
from rummy_cli.transcript.reader import read_file


class SavedGame(NamedTuple):
    path: Path
    game: GameState


def saved_paths(profile: Profile) -> dict[Path, float]:
    """Each save and when it last changed, newest first."""
    paths = set(profile.saves())
    with contextlib.suppress(OSError):
        paths.update(games_folder().glob("*.rummy"))
    times = {}
    for path in paths:
        with contextlib.suppress(OSError):
            times[path] = path.stat().st_mtime
    return dict(sorted(times.items(), key=lambda item: (item[1], item[0]), reverse=True))


def latest(profile: Profile) -> Path:
    """The newest save, passing over deals that nobody touched."""
    paths = saved_paths(profile)
    if not paths:
        raise RummyError("there is no saved game yet: play one first")
    for path in paths:
        with contextlib.suppress(RummyError):
            if is_begun(read_file(path).game):
                return path
    return next(iter(paths))


def unfinished(profile: Profile) -> Iterator[SavedGame]:
    """Newest first, but a deal that nobody touched never hides a game in progress."""
    known = profile.saves()
    untouched = []
    for path in saved_paths(profile):
        if known.get(path):
            continue
        try:
            game = read_file(path).game
        except RummyError:
            continue
        if game.winner is not None:
            profile.note_save(path, finished=True)
        elif is_begun(game):
            yield SavedGame(path, game)
        else:
            untouched.append(SavedGame(path, game))
    yield from untouched


def is_begun(game: GameState) -> bool:
    movers = {event.seat for event in game.rounds[0].table.events()}
    has_moved = not movers.isdisjoint(game.human_seats())
    return has_moved or len(game.rounds) > 1 or game.winner is not None
