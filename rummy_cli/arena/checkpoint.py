"""A run's totals in a small file, from which the same command goes on, or a longer one."""

import hashlib
import inspect
import json
import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from rummy_cli.arena.game_files import CsvMark, check_place
from rummy_cli.arena.match import Match
from rummy_cli.arena.results import MatchResult
from rummy_cli.arena.version import package_version
from rummy_cli.engine.players import Kind
from rummy_cli.notation.house_rules import rules_text
from rummy_cli.seating.outside.command_line import command_files
from rummy_cli.support.errors import RummyError
from rummy_cli.support.files import LockedFile
from rummy_cli.transcript.writer import deal_lines

_FORMAT = "rummy checkpoint 1"
_VERSION = "version of rummy"
_ADDRESS = re.compile(r" at 0x\w+.*?>")  # In an object's repr. It differs from run to run.
_SECONDS_BETWEEN_SAVES = 0.5


class Resumed(NamedTuple):
    csv_mark: CsvMark
    match_numbers: dict[int, int]  # From each match's old number to its new one.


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

    def resume(self, matches: list[Match], outputs: dict[str, str]) -> Resumed | None:
        """Bring the results up to where the run stopped. Returns None for a new run.

        `outputs` are the run's other files, by option.
        """
        check_place(self._path)
        terms, described = _terms(matches[0]) | outputs, _describe(matches)
        self._command = terms | {"matches": described}
        saved = _parse(self._file.open().read(), self._path)
        if saved is None:
            self._is_empty = True
            return None
        self._check_terms(saved["command"], terms)
        places, numbers = {label: place for place, label in enumerate(described)}, {}
        earlier = zip(saved["command"]["matches"].items(), saved["results"], strict=True)
        for number, ((label, before), state) in enumerate(earlier, 1):
            # A match that has not begun binds nothing, so a mistyped late entrant can be corrected.
            if state["games"]:
                self._check_match(before, described.get(label))
                described[label]["files"] = before["files"]  # A bot may have made a log since.
                self._results[places[label]].restore(state)
                numbers[number] = places[label] + 1
        return Resumed(CsvMark(*saved["csv"]), numbers)

    def _check_terms(self, before: dict[str, Any], now: dict[str, object]) -> None:
        if before[_VERSION] != now[_VERSION]:
            raise RummyError(
                f"{self._path} was written by another version of rummy ({before[_VERSION]}, not "
                f"{now[_VERSION]}): finish the run with that version, or name a new file"
            )
        for what, value in now.items():
            if before[what] != value:
                self._refuse(what)

    def _check_match(self, before: dict[str, Any], now: dict[str, Any] | None) -> None:
        if now is None or now["seats"] != before["seats"]:
            self._refuse("seats (only a tournament takes more, after its last)")
        if now["games"] < before["games"]:
            self._refuse(f"number of games ({before['games']:,}, which can only be raised)")
        for file, digest in before["files"].items():
            if now["files"].get(file) != digest:
                self._refuse(f"bots' code ({file} has changed)")

    def _refuse(self, what: str) -> NoReturn:
        raise RummyError(
            f"{self._path} is the checkpoint of another command, which differs in its "
            f"{what}: run that command again, or name a new file"
        )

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


def _terms(match: Match) -> dict[str, object]:
    """The facts that all the matches of a run share. The place where they are played is not one."""
    deals = [[rules_text(each.rules), *map(deal_lines, each.deals)] for each in match.recordings]
    return {
        _VERSION: package_version(),
        "seed": match.seed,
        "rules": rules_text(match.rules),
        "recorded deals": _digest(deals),
        "--recover": match.recover,
        "--until-sure": match.margin,
        "--move-timeout": match.move_timeout,
        "--gauntlet": match.gauntlet,
    }


def _describe(matches: list[Match]) -> dict[str, dict[str, Any]]:
    """The facts of each match, by its label."""
    file_digest = cache(_file_digest)  # An entrant is in many matches.
    return {
        match.label: {
            "seats": [[kind.name, kind.text] for kind in match.seats],
            "games": match.games,
            "files": {
                file: digest
                for kind in match.seats
                for file, digest in _code_of(kind, file_digest).items()
            },
        }
        for match in matches
    }


def _code_of(kind: Kind, file_digest: Callable[[str], str]) -> dict[str, str]:
    """A digest of a bot's file, of a class's source, or of each file that a command names."""
    if kind.factory is not None:
        return {kind.label: _digest(_ADDRESS.sub("", _text_of(kind.factory)))}
    if kind.command is not None:
        return {file: file_digest(file) for file in command_files(kind.command)}
    if kind.python_bot and kind.source is not None:
        return {kind.python_bot.place: _digest(kind.source.hex())}
    return {}


def _text_of(factory: Any) -> str:
    """A callable's own code. Its file will not do, as that may also hold the number of games."""
    if isinstance(factory, partial):
        return f"{_text_of(factory.func)} {factory.args} {factory.keywords}"
    if inspect.isfunction(factory):
        code = factory.__code__
        return f"{code.co_code.hex()} {code.co_names} {code.co_consts} {factory.__defaults__}"
    try:
        return inspect.getsource(factory)
    except (OSError, TypeError):  # Python keeps no source for a class that was typed at its prompt.
        return ""


def _file_digest(name: str) -> str:
    with Path(name).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]
