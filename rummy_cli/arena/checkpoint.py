"""A run's totals in a file, from which the same command goes on after any stop.

The command may also ask for another number of games, and a tournament may gain or lose seats at
its end. Any other difference is refused.
"""

import json
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from rummy_cli.arena.fingerprints import VERSION, digest, match_fingerprints, run_fingerprint
from rummy_cli.arena.match import Match
from rummy_cli.arena.results import MatchResult
from rummy_cli.support.csv_file import CsvState
from rummy_cli.support.errors import RummyError
from rummy_cli.support.files import LockedFile, check_can_be_written

_FORMAT = "rummy checkpoint 1"
_SECONDS_BETWEEN_SAVES = 0.5
_MOST_SHARE_OF_TIME = 0.02  # On a slow disk, saves are spaced out to take no more of a run's time.
_OTHER_SEATS = "seats (only a tournament can add seats or drop them, and only at its end)"


class CancelledGames(NamedTuple):
    """Games of one match that an earlier command asked for, and a later one does not."""

    label: str  # The label of the match.
    first: int  # The numbers of the first and the last of those games.
    last: int


class Resumption(NamedTuple):
    """How a run that goes on from a checkpoint relates to the run that wrote it."""

    csv: CsvState  # How far the CSV had been written when the checkpoint was saved.
    match_numbers: dict[int, int]  # From the old number of each match that goes on to its new one.
    discarded_games: int  # How many finished games belonged to entrants that are now dropped.


def seed_in(path: Path) -> int | None:
    """Return the seed of the run in a checkpoint, or None if that run has not begun."""
    saved = _read_checkpoint(path.read_bytes(), path) if path.exists() else None
    return None if saved is None else int(saved["command"]["seed"])


class Checkpoint:
    """The checkpoint file of one run. It is locked, so the command cannot run twice at once."""

    def __init__(self, path: Path, matches: list[Match], results: list[MatchResult]) -> None:
        self._path, self._file = path, LockedFile(path)
        self._matches, self._results = matches, results
        self._match_fingerprints = match_fingerprints(matches)
        self._run_fingerprint: dict[str, object] = {}
        # The games whose transcripts are still to be set aside. Each save keeps the list, so that
        # after a kill the next run finishes that work. Clear it once the work is done.
        self.cancelled: list[CancelledGames] = []
        self._next_save_at = 0.0  # When a save is next due, by `time.monotonic`.
        # Whether the file is known to be this command's, and to have no game yet.
        self._holds_no_game = False

    def resume(self, other_files: dict[str, str]) -> Resumption | None:
        """Lock the file, and load its totals into the results. Return None if the run is new.

        `other_files` are the paths of the run's other outputs, by option. Raise RummyError, having
        changed nothing, if the file is the checkpoint of another command.
        """
        check_can_be_written(self._path)
        self._run_fingerprint = run_fingerprint(self._matches[0]) | other_files
        saved = _read_checkpoint(self._file.open().read(), self._path)
        if saved is None:
            self._holds_no_game = True
            return None
        self._check_same_run(saved["command"])
        resumption = self._restore_results(saved)
        self._check_enough_games()
        return resumption

    def is_due(self) -> bool:
        """Return whether it is time to save again."""
        return time.monotonic() >= self._next_save_at

    def save(self, csv: CsvState) -> None:
        """Replace the file with the results so far, and the state of the CSV that has them."""
        started = time.monotonic()
        plan = {"matches": self._match_fingerprints, "cancelled": self.cancelled}
        body = {
            "command": self._run_fingerprint | plan,
            "results": [result.state() for result in self._results],
            "csv": csv,
        }
        self._file.open()  # Somebody may have moved or deleted the file.
        self._file.replace(
            json.dumps({"format": _FORMAT, "checksum": digest(body), **body}).encode()
        )
        self._holds_no_game = not any(result.games for result in self._results)
        seconds = time.monotonic() - started
        self._next_save_at = started + max(_SECONDS_BETWEEN_SAVES, seconds / _MOST_SHARE_OF_TIME)

    def close(self, has_failed: bool) -> None:
        """Unlock the file, and delete it if the run failed before its first game.

        Such a file would only bar the corrected command.
        """
        is_deleted = has_failed and self._holds_no_game and self._file.is_untouched()
        self._file.close()
        if is_deleted:
            self._path.unlink()

    def _restore_results(self, saved: dict[str, Any]) -> Resumption:
        """Load the totals of each saved match that this run continues.

        The games that it no longer asks for are added to `cancelled`.
        """
        places = {match.label: place for place, match in enumerate(self._matches)}
        match_numbers, discarded = {}, 0
        self.cancelled = [CancelledGames(*each) for each in saved["command"]["cancelled"]]
        saved_matches = zip(saved["command"]["matches"].items(), saved["results"], strict=True)
        for old_number, ((label, before), state) in enumerate(saved_matches, 1):
            games_kept = 0
            if self._continues_match(label, before, has_begun=state["games"] > 0):
                place = places[label]
                self._results[place].restore(state)
                match_numbers[old_number] = place + 1
                games_kept = self._matches[place].games_to_play
            else:
                discarded += state["games"]
            if games_kept < before["games"]:
                self.cancelled.append(CancelledGames(label, games_kept + 1, before["games"]))
        return Resumption(CsvState(*saved["csv"]), match_numbers, discarded)

    def _continues_match(self, label: str, before: dict[str, Any], has_begun: bool) -> bool:
        """Return whether a saved match is also one of this run's. `before` is its fingerprint.

        A tournament leaves behind the matches of its dropped seats, and any run may replace a
        match that has not begun. Any other change to a match is refused.
        """
        now = self._match_fingerprints.get(label)
        if now is None and label and self._matches[0].is_in_tournament:
            return False
        if now is None or now["seats"] != before["seats"]:
            if has_begun:
                self._refuse(_OTHER_SEATS)
            return False
        for file, file_digest in before["files"].items():
            if now["files"].get(file) != file_digest:
                if has_begun:
                    self._refuse(f"bots' code ({file} has changed)", self._how_to_enter_again(file))
                return False
        if has_begun:
            now["files"] = before["files"]  # A log that the bot has made since is not its code.
        return True

    def _how_to_enter_again(self, file: str) -> str:
        """Return advice on entering a bot again after its `file` changed, or "" if it cannot be."""
        if file in self._match_fingerprints[self._matches[0].label]["files"]:
            return ""  # No run can do without its first match.
        return "run once without that bot and any seats after it, and then enter it again"

    def _check_same_run(self, before: dict[str, Any]) -> None:
        """Refuse a checkpoint whose version, seed, rules or options are not this run's."""
        now = self._run_fingerprint
        if before[VERSION] != now[VERSION]:
            raise RummyError(
                f"{self._path} was written by another version of rummy ({before[VERSION]}, not "
                f"{now[VERSION]}): finish the run with that version, or name a new file"
            )
        for what, value in now.items():
            if before[what] != value:
                self._refuse(what)

    def _check_enough_games(self) -> None:
        """Refuse a run that asks for fewer games than one of its matches has already played."""
        pairs = zip(self._matches, self._results, strict=True)
        if any(result.games > match.games_to_play for match, result in pairs):
            played = max(result.games for result in self._results)
            remedy = f"ask for --games {played} or more"
            self._refuse(f"number of games ({played:,} have been played)", remedy)

    def _refuse(self, difference: str, remedy: str = "") -> NoReturn:
        """Raise the error that says how the checkpoint's command differs from this one."""
        raise RummyError(
            f"{self._path} is the checkpoint of another command, which differs in its "
            f"{difference}: {remedy or 'run that command again'}, or name a new file"
        )


def _read_checkpoint(data: bytes, path: Path) -> dict[str, Any] | None:
    """Read a checkpoint's bytes. Returns None for an empty file, and refuses a damaged one."""
    if not data:
        return None
    with suppress(ValueError, KeyError, TypeError):
        saved: dict[str, Any] = json.loads(data)
        body = {key: saved[key] for key in ("command", "results", "csv")}
        if (saved["format"], saved["checksum"]) == (_FORMAT, digest(body)):
            return saved
    raise RummyError(f"{path} is not a checkpoint, or is damaged: name a new file")
