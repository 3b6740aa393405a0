"""Finding the player's saved games: those in their folder, and those saved elsewhere by name."""

import contextlib
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rummy_cli.engine.game import GameState
from rummy_cli.storage.commitment import must_be_settled
from rummy_cli.storage.data_folder import games_folder
from rummy_cli.storage.record import Record
from rummy_cli.support.errors import RummyError
from rummy_cli.support.wording import counted
from rummy_cli.transcript.reader import read_file, transcripts_in
from rummy_cli.transcript.tags import is_finished, played_on_from

_MOST_SAVES_READ = 10  # For the reminder of a game in progress, so that start-up stays quick.


class SavedGame(NamedTuple):
    """A save's path, and the game that was read from it."""

    path: Path
    game: GameState


def saved_paths(record: Record) -> dict[Path, float]:
    """Return each save and when it last changed, newest first."""
    paths = set(record.saves())
    with contextlib.suppress(OSError, RummyError):  # The folder may be missing or empty.
        paths.update(transcripts_in(games_folder()))
    return _newest_first(paths)


def latest(record: Record) -> Path:
    """Find the save that `last` names, which is the newest that was really played.

    That passes over a deal that nobody touched, and an unfinished try from the replay viewer.
    """
    paths = saved_paths(record)
    if not paths:
        raise RummyError("there is no saved game yet: play one first")
    for path, game in readable_games(paths):
        if is_finished(game) or (is_begun(game) and played_on_from(game) is None):
            return path
    return next(iter(paths))


def in_listing_order(paths: Iterable[Path], with_untouched: bool) -> Iterator[Path]:
    """Yield saves as `rummy games` numbers them: in the order given, but for untouched deals.

    A deal in which nobody has moved comes last or not at all, so that it shifts no game's number.
    """
    untouched = []
    for path in paths:
        saved = next(readable_games([path]), None)
        if saved is None or is_begun(saved.game):
            yield path
        else:
            untouched.append(path)
    if with_untouched:
        yield from untouched


def numbered(record: Record, number: int) -> Path:
    """Return the save that has this number in `rummy games`, where the newest is 1."""
    paths = saved_paths(record)
    if not 1 <= number <= len(paths):
        raise RummyError(
            f"there is no file {number} and no game {number}: "
            f"rummy games --all lists {counted(len(paths), 'game')}"
        )
    return next(islice(in_listing_order(paths, with_untouched=True), number - 1, None))


def subcommand_for(game: GameState) -> str:
    """Return which subcommand continues the game: `coach`, `host` or `play`."""
    if game.has_unknown_hands():
        return "coach"
    return "host" if "hosted" in game.tags else "play"


def latest_unfinished(record: Record, command: str = "play") -> Path | None:
    """That command's newest unfinished game.

    A deal that nobody touched comes last, unless it is hosted: its guests have been invited.
    """
    is_known_finished, counted_ids = record.saves(), record.counted_ids()
    paths = [path for path in saved_paths(record) if not is_known_finished.get(path)]
    found, finished = None, []
    for path, game in readable_games(paths):
        if is_finished(game):
            finished.append(path)
        elif subcommand_for(game) != command or game.tags.get("id") in counted_ids:
            continue
        elif is_begun(game) or command == "host":
            found = path
            break
        else:
            found = found or path
    if finished:
        record.note_saves(finished, finished=True)  # So that they need not be read again.
    return found


def unsettled_game(record: Record) -> SavedGame | None:
    """Find the newest rated game that was left, and must be finished or resigned first."""
    paths, counted_ids = _newest_first(record.committed_saves()), record.counted_ids()
    for saved in readable_games(paths):
        if must_be_settled(saved.game) and saved.game.tags.get("id") not in counted_ids:
            return saved
    return None


def recent_game_in_progress(record: Record, besides: list[Path]) -> GameState | None:
    """Look among the newest few saves for a begun game that `play --resume` would continue."""
    skipped, counted_ids = [path.absolute() for path in besides], record.counted_ids()
    newest = record.latest_unfinished_saves(_MOST_SAVES_READ)
    for _, game in readable_games(path for path in newest if path not in skipped):
        is_over = is_finished(game) or game.tags.get("id") in counted_ids
        if not is_over and is_begun(game) and subcommand_for(game) == "play":
            return game
    return None


def is_begun(game: GameState) -> bool:
    """Whether a person has moved since the deal, or since the game was taken over."""
    rounds, moves = played_on_from(game) or (1, 0)
    movers = {event.seat for event in game.rounds[-1].table.events()[moves:]}
    has_moved = not movers.isdisjoint(game.human_seats())
    return has_moved or len(game.rounds) > rounds or is_finished(game)


def readable_games(paths: Iterable[Path]) -> Iterator[SavedGame]:
    """Read each save as it is asked for, and pass over those that cannot be read."""
    for path in paths:
        with contextlib.suppress(RummyError):
            yield SavedGame(path, read_file(path).game)


def _newest_first(paths: Iterable[Path]) -> dict[Path, float]:
    """Return each of these files that exists and when it last changed, newest first."""
    times = {}
    for path in paths:
        with contextlib.suppress(OSError):
            times[path] = path.stat().st_mtime
    newest = sorted(times, key=lambda path: (times[path], path), reverse=True)
    return {path: times[path] for path in newest}
