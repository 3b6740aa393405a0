"""A run's totals in a small file, from which the same command goes on."""

import hashlib
import json
import os
import time
from pathlib import Path
from typing import Any

from rummy_cli.arena.game_files import CsvMark, check_place
from rummy_cli.arena.match import Match
from rummy_cli.arena.results import MatchResult
from rummy_cli.arena.version import package_version
from rummy_cli.bots.outside.outside_bot import command_words
from rummy_cli.engine.errors import RummyError
from rummy_cli.engine.players import Kind
from rummy_cli.notation.house_rules import rules_text
from rummy_cli.transcript.writer import deal_lines

_FORMAT = "rummy checkpoint 1"
_SECONDS_BETWEEN_SAVES = 0.5


class Checkpoint:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._saved = _read(path) if path.exists() and path.stat().st_size else None
        self._command: dict[str, object] = {}
        self._results: list[MatchResult] = []
        self._due = 0.0

    @property
    def seed(self) -> int | None:
        """That of the run which it holds, if any."""
        return None if self._saved is None else int(self._saved["command"]["seed"])

    def resume(
        self, matches: list[Match], results: list[MatchResult], outputs: dict[str, str]
    ) -> CsvMark:
        """Bring `results` up to where the run stopped. `outputs` are its other files, by option."""
        check_place(self._path)
        self._command, self._results = _describe(matches) | outputs, results
        if self._saved is None:
            return CsvMark()
        for what, now in self._command.items():
            if self._saved["command"].get(what) != now:
                raise RummyError(
                    f"{self._path} is the checkpoint of another command, which differs in its "
                    f"{what}: run that command again, or name a new file"
                )
        for result, state in zip(results, self._saved["results"], strict=True):
            result.restore(state)
        return CsvMark(*self._saved["csv"])

    def remove_if_empty(self) -> None:
        """After a false start, so that the corrected command can use the same name."""
        if not any(state["games"] for state in _read(self._path)["results"]):
            self._path.unlink()

    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def save(self, csv_mark: CsvMark) -> None:
        """The file is replaced whole, so a kill leaves the old one or the new."""
        started = time.monotonic()
        states = [result.state() for result in self._results]
        body = {"command": self._command, "results": states, "csv": csv_mark}
        draft = self._path.with_name(f"{self._path.name}.tmp")
        with draft.open("w", encoding="ascii") as file:
            json.dump({"format": _FORMAT, "checksum": _digest(body), **body}, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self._path)
        # On a slow disk it waits longer, so that saving never takes over a fiftieth of the time.
        self._due = started + max(_SECONDS_BETWEEN_SAVES, 50 * (time.monotonic() - started))


def _read(path: Path) -> dict[str, Any]:
    try:
        saved: dict[str, Any] = json.loads(path.read_bytes())
        body = {key: saved[key] for key in ("command", "results", "csv")}
        if (saved["format"], saved["checksum"]) == (_FORMAT, _digest(body)):
            return saved
    except (ValueError, KeyError, TypeError):
        pass
    raise RummyError(f"{path} is not a checkpoint, or is damaged: name a new file")


def _describe(matches: list[Match]) -> dict[str, object]:
    """All that decides the games. Where they are played does not."""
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
    """Of a command, only its first file: a later one may be a log."""
    if kind.command is None:
        return kind.source or b""
    files = [word for word in command_words(kind.command) if os.access(word, os.R_OK)]
    return next((file.read_bytes() for file in map(Path, files) if file.is_file()), b"")


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]
