"""A run's totals in a small file, from which the same command goes on."""

import hashlib
import json
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from rummy_cli.arena.game_files import CsvMark, check_place
from rummy_cli.arena.match import Match
from rummy_cli.arena.results import MatchResult
from rummy_cli.arena.version import package_version
from rummy_cli.bots.outside.outside_bot import command_words
from rummy_cli.engine.errors import RummyError
from rummy_cli.engine.players import Kind
from rummy_cli.files import LockedFile
from rummy_cli.notation.house_rules import rules_text
from rummy_cli.transcript.writer import deal_lines

_FORMAT = "rummy checkpoint 1"
_SECONDS_BETWEEN_SAVES = 0.5


def seed_in(path: Path) -> int | None:
    """The seed of the run in a checkpoint, or None if that run has not begun."""
    saved = _parse(path.read_bytes(), path) if path.exists() else None
    return None if saved is None else int(saved["command"]["seed"])


class Checkpoint:
    """The file is locked while it is open, so the same command cannot run twice at once."""

    def __init__(self, path: Path, results: list[MatchResult]) -> None:
        self._path, self._file, self._results = path, LockedFile(path), results
        self._command: dict[str, object] = {}
        self._due = 0.0
        self._is_empty = False  # Whether the file is this command's, and holds no game.

    def resume(self, matches: list[Match], outputs: dict[str, str]) -> CsvMark | None:
        """Bring the results up to where the run stopped. Returns None for a new run.

        `outputs` are the run's other files, by option.
        """
        check_place(self._path)
        self._command = _describe(matches) | outputs
        saved = _parse(self._file.open().read(), self._path)
        if saved is None:
            self._is_empty = True
            return None
        for what, now in self._command.items():
            if saved["command"].get(what) != now:
                raise RummyError(
                    f"{self._path} is the checkpoint of another command, which differs in its "
                    f"{what}: run that command again, or name a new file"
                )
        for result, state in zip(self._results, saved["results"], strict=True):
            result.restore(state)
        return CsvMark(*saved["csv"])

    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def save(self, csv_mark: CsvMark) -> None:
        started = time.monotonic()
        states = [result.state() for result in self._results]
        body = {"command": self._command, "results": states, "csv": csv_mark}
        self._file.open()  # Somebody may have moved or deleted the file.
        self._file.replace(
            json.dumps({"format": _FORMAT, "checksum": _digest(body), **body}).encode()
        )
        self._is_empty = not any(result.games for result in self._results)
        # On a slow disk it waits longer, so that saving never takes over a fiftieth of the time.
        self._due = started + max(_SECONDS_BETWEEN_SAVES, 50 * (time.monotonic() - started))

    def close(self, has_failed: bool) -> None:
        """A run that fails before its first game leaves no file to bar the corrected command."""
        is_removed = has_failed and self._is_empty and self._file.is_untouched()
        self._file.close()
        if is_removed:
            self._path.unlink()


def _parse(data: bytes, path: Path) -> dict[str, Any] | None:
    if not data:
        return None
    with suppress(ValueError, KeyError, TypeError):
        saved: dict[str, Any] = json.loads(data)
        body = {key: saved[key] for key in ("command", "results", "csv")}
        if (saved["format"], saved["checksum"]) == (_FORMAT, _digest(body)):
            return saved
    raise RummyError(f"{path} is not a checkpoint, or is damaged: name a new file")


def _describe(matches: list[Match]) -> dict[str, object]:
    """All the facts that decide a run's games. The place where they are played is not one."""
    first = matches[0]
    deals = [[rules_text(each.rules), *map(deal_lines, each.deals)] for each in first.recordings]
    kinds = dict.fromkeys(kind for match in matches for kind in match.seats)
    return {
        "seats": [[kind.text for kind in match.seats] for match in matches],
        "seed": first.seed,
        "number of games": [match.games for match in matches],
        "rules": rules_text(first.rules),
        "recorded deals": _digest(deals),
        "--recover": first.recover,
        "--until-sure": first.margin,
        "--move-timeout": first.move_timeout,
        "bots' code": [hashlib.sha256(_code_of(kind)).hexdigest()[:16] for kind in kinds],
        "version of rummy": package_version(),
    }


def _code_of(kind: Kind) -> bytes:
    """A command's code is the first file that it names. A later one may be a log."""
    if kind.command is None:
        return kind.source or b""
    files = [word for word in command_words(kind.command) if os.access(word, os.R_OK)]
    return next((file.read_bytes() for file in map(Path, files) if file.is_file()), b"")


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]
