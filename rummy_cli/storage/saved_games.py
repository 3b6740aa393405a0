"""Finding the user's saved games: those in the data folder, and those saved elsewhere by name."""

import contextlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from rummy_cli.engine.game import GameState
from rummy_cli.storage.data_folder import games_folder
from rummy_cli.storage.record import Record
from rummy_cli.support.errors import RummyError
from rummy_cli.transcript.reader import read_file
from rummy_cli.transcript.tags import played_on_from

_MOST_SAVES_READ = 10


def saved_paths(record: Record) -> dict[Path, float]:
    """Each save and when it last changed, newest first."""
    paths = set(record.saves())
    with contextlib.suppress(OSError):
        paths.update(games_folder().glob("*.rummy"))
    times = {}
    for path in paths:
        with contextlib.suppress(OSError):
            times[path] = path.stat().st_mtime
    return dict(sorted(times.items(), key=lambda item: (item[1], item[0]), reverse=True))


def latest(record: Record) -> Path:
    """The newest save, passing over untouched deals and unfinished tries from the viewer."""
    paths = saved_paths(record)
    if not paths:
        raise RummyError("there is no saved game yet: play one first")
    for path, game in _readable(paths):
        if game.winner is not None or (is_begun(game) and played_on_from(game) is None):
            return path
    return next(iter(paths))


def command_for(game: GameState) -> str:
    """The `rummy` command that continues the game."""
    return "coach" if game.has_unknown_hands() else "host" if "hosted" in game.tags else "play"


def latest_unfinished(record: Record, command: str = "play") -> Path | None:
    """That command's newest unfinished game. A deal that nobody touched comes last."""
    known = record.saves()
    found, finished = None, []
    for path, game in _readable(each for each in saved_paths(record) if not known.get(each)):
        if game.winner is not None:
            finished.append(path)
        elif command_for(game) != command:
            continue
        elif is_begun(game):
            found = path
            break
        else:
            found = found or path
    if finished:
        record.note_saves(finished, finished=True)
    return found


def recent_game_in_progress(record: Record, besides: list[Path]) -> GameState | None:
    """A game in progress among the newest saves. It reads only a few, so start-up stays quick."""
    skipped = [path.absolute() for path in besides]
    paths = [
        path for path in record.latest_unfinished_saves(_MOST_SAVES_READ) if path not in skipped
    ]
    games = (game for _, game in _readable(paths) if game.winner is None and is_begun(game))
    return next((game for game in games if command_for(game) == "play"), None)


def is_begun(game: GameState) -> bool:
    """Whether a person has moved since the deal, or since the game was taken over."""
    rounds, moves = played_on_from(game) or (1, 0)
    movers = {event.seat for event in game.rounds[-1].table.events()[moves:]}
    has_moved = not movers.isdisjoint(game.human_seats())
    return has_moved or len(game.rounds) > rounds or game.winner is not None


def _readable(paths: Iterable[Path]) -> Iterator[tuple[Path, GameState]]:
    for path in paths:
        with contextlib.suppress(RummyError):
            yield path, read_file(path).game
