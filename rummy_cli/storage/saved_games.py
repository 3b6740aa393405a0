"""Finding the player's saved games: those in their folder, and those saved elsewhere by name."""

import contextlib
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rummy_cli.engine.game import GameState
from rummy_cli.storage.catch_up import catch_up
from rummy_cli.storage.commitment import must_be_settled
from rummy_cli.storage.data_folder import folder_places, path_at, place_of, player_folder
from rummy_cli.storage.rating import RatedGame, rated_games
from rummy_cli.storage.record import Record, Stage
from rummy_cli.support.errors import RummyError
from rummy_cli.support.wording import counted
from rummy_cli.transcript.reader import read_file
from rummy_cli.transcript.tags import daily_date, is_finished, played_on_from

_MOST_SAVES_READ = 10  # For the reminder of a game in progress, so that start-up stays quick.
_MOST_SAVES_READ_UNAIDED = 50  # For want of the record, which would say which are unfinished.
_A_SCREENFUL = 10  # How many games are listed, unless all are asked for.


class SavedGame(NamedTuple):
    """A save's path, and the game that was read from it."""

    path: Path
    game: GameState


class Listing(NamedTuple):
    """Some of a player's saves, as `rummy games` lists them."""

    shown: dict[Path, float]  # When each last changed, in the order of their numbers.
    left_out: int  # How many more there are.
    rated: list[RatedGame]  # All the player's rated games.


def saved_paths(record: Record) -> Iterator[tuple[Path, float]]:
    """Yield each save with when it last changed, newest first."""
    return ((path_at(place), changed_at) for changed_at, place in _newest_first(record))


def listing(record: Record, everything: bool) -> Listing:
    """List the latest games that were really played, or with `everything` all the saves."""
    shown = in_listing_order(saved_paths(record), with_untouched=everything)
    times = dict(islice(shown, None if everything else _A_SCREENFUL))
    return Listing(times, len(_places(record)) - len(times), rated_games(record.entries()))


def latest(record: Record) -> Path:
    """Find the save that `last` names, which is the newest that was really played.

    That passes over a deal that nobody touched, and an unfinished try from the replay viewer.
    """
    paths = [path for path, _ in saved_paths(record)]
    if not paths:
        raise RummyError("there is no saved game yet: play one first")
    for path, game in readable_games(paths):
        if is_finished(game) or (is_begun(game) and played_on_from(game) is None):
            return path
    return paths[0]


def in_listing_order(
    saves: Iterable[tuple[Path, float]], with_untouched: bool
) -> Iterator[tuple[Path, float]]:
    """Yield saves as `rummy games` numbers them: in the order given, but for untouched deals.

    A deal in which nobody has moved comes last or not at all, so that it shifts no game's number.
    """
    untouched = []
    for path, changed_at in saves:
        saved = next(readable_games([path]), None)
        if saved is None or is_begun(saved.game):
            yield path, changed_at
        else:
            untouched.append((path, changed_at))
    if with_untouched:
        yield from untouched


def numbered(record: Record, number: int) -> Path:
    """Return the save that has this number in `rummy games`, where the newest is 1."""
    saves = list(saved_paths(record))
    if not 1 <= number <= len(saves):
        raise RummyError(
            f"there is no file {number} and no game {number}: "
            f"rummy games --all lists {counted(len(saves), 'game')}"
        )
    return next(islice(in_listing_order(saves, with_untouched=True), number - 1, None))[0]


def number_of(record: Record, path: Path) -> int:
    """Return the number that one of the player's saves has in `rummy games`."""
    saves = in_listing_order(saved_paths(record), with_untouched=True)
    return next(number for number, (each, _) in enumerate(saves, 1) if each == path)


def subcommand_for(game: GameState) -> str:
    """Return which subcommand continues the game: `coach`, `host` or `play`."""
    if game.has_unknown_hands():
        return "coach"
    return "host" if "hosted" in game.tags else "play"


def latest_unfinished(
    record: Record, command: str = "play", besides: Sequence[Path] = ()
) -> Path | None:
    """Find that command's newest unfinished game, but for those at the paths `besides`.

    A deal that nobody touched comes last, unless it is hosted: its guests have been invited.
    """
    catch_up(record)
    found = None
    for path, game in unfinished_games(record, besides=besides):
        if subcommand_for(game) == command:
            if is_begun(game) or command == "host":
                return path
            found = found or path
    return found


def unsettled_game(record: Record) -> SavedGame | None:
    """Find the newest rated game that was left, and must be finished or resigned first."""
    games = unfinished_games(record, Stage.COMMITTED)
    return next((saved for saved in games if must_be_settled(saved.game)), None)


def recent_game_in_progress(record: Record, besides: Sequence[Path]) -> GameState | None:
    """Look among the newest few saves for a begun game that `play --resume` would continue."""
    for _, game in islice(unfinished_games(record, besides=besides), _MOST_SAVES_READ):
        if is_begun(game) and subcommand_for(game) == "play" and not daily_date(game):
            return game
    return None


def open_saves_of(record: Record, game_id: str) -> Iterator[SavedGame]:
    """Yield the player's own saves of this game, if it is not over."""
    catch_up(record)
    return unfinished_games(record, game_id=game_id)


def unfinished_games(
    record: Record, stage: Stage | None = None, game_id: str = "", besides: Sequence[Path] = ()
) -> Iterator[SavedGame]:
    """Yield the games that are not over, newest first, as of the last `catch_up`.

    A `stage` or a `game_id` narrows them down. While the record fails, the newest saves are read.
    """
    known = [each for each in record.open_saves() if stage in (None, each.stage)]
    paths = [path_at(each.place) for each in known if game_id in ("", each.game_id)]
    if record.failed:
        newest = islice(saved_paths(record), _MOST_SAVES_READ_UNAIDED)
        paths = list(dict.fromkeys([*(path for path, _ in newest), *paths]))
    skipped, counted_ids = set(map(place_of, besides)), None
    for saved in readable_games(path for path in paths if place_of(path) not in skipped):
        counted_ids = record.counted_ids() if counted_ids is None else counted_ids
        own_id = saved.game.tags.get("id", "")
        is_over = is_finished(saved.game) or own_id in counted_ids
        if not is_over and game_id in ("", own_id):
            yield saved


def is_begun(game: GameState) -> bool:
    """Whether a person has moved since the deal, or since the game was taken over."""
    rounds, moves = played_on_from(game) or (1, 0)
    movers = {event.seat for event in game.rounds[-1].table.events()[moves:]}
    has_moved = not movers.isdisjoint(game.human_seats())
    return has_moved or len(game.rounds) > rounds or is_finished(game) or any(game.totals)


def readable_games(paths: Iterable[Path]) -> Iterator[SavedGame]:
    """Read each save as it is asked for, and pass over those that cannot be read."""
    for path in paths:
        with contextlib.suppress(RummyError):
            yield SavedGame(path, read_file(path).game)


def _places(record: Record) -> set[bytes]:
    """Return the places of the saves in the games folder, and of those elsewhere that exist."""
    in_folder = folder_places()
    others = (record.save_stamps() or {}).keys() - in_folder
    return in_folder | {place for place in others if os.path.exists(path_at(place))}  # noqa: PTH110


def _newest_first(record: Record) -> list[tuple[float, bytes]]:
    """List when each save last changed, with its place, newest first."""
    folder, times = os.fsencode(player_folder()), []
    for place in _places(record):
        with contextlib.suppress(OSError):  # With thousands of saves, a `Path` would be slow.
            times.append((os.stat(os.path.join(folder, place)).st_mtime, place))  # noqa: PTH116, PTH118
    return sorted(times, reverse=True)
