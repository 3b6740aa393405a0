"""The files of a match: recordings going in, transcripts and CSV coming out."""

import csv
from pathlib import Path
from typing import TextIO

from rummy_cli.arena.match import GameResult, Match, Recording, seat_of
from rummy_cli.arena.results import MatchResult
from rummy_cli.engine.errors import RummyError
from rummy_cli.engine.game import GameState
from rummy_cli.engine.wording import as_subject
from rummy_cli.transcript.reader import read_file, transcripts_in

_CSV_START = b"game,rotation,"


def read_recordings(path: Path) -> list[Recording]:
    """One transcript, or every `*.rummy` in a folder in order of name."""
    files = transcripts_in(path) if path.is_dir() else [path]
    return [_recording(file, read_file(file).game) for file in files]


def _recording(file: Path, game: GameState) -> Recording:
    totals = "-".join(map(str, game.totals))
    who = (
        "unfinished" if game.winner is None else f"{as_subject(game.players[game.winner].name)} won"
    )
    deals = [played.deal() for played in game.rounds]
    return Recording(str(file), game.rules, deals, f"{who} {totals}")


class TranscriptFolder:
    """Writes a file a game. It replaces a file only with the same text."""

    def __init__(self, folder: Path, seed: int) -> None:
        self._folder, self._seed = folder, seed
        folder.mkdir(parents=True, exist_ok=True)

    def __call__(self, rotation: list[GameResult], _: MatchResult) -> None:
        for game in rotation:
            path = self._folder / f"seed{self._seed}-game{game.number:06}.rummy"
            text = game.transcript.encode()
            if path.exists() and path.read_bytes() != text:
                raise RummyError(f"{path} already holds another game: save to a new folder")
            path.write_bytes(text)


def open_csv(path: Path) -> TextIO:
    """It may replace an earlier match's table, and nothing else."""
    if path.is_file():
        with path.open("rb") as old:
            if old.read(len(_CSV_START)) not in (b"", _CSV_START):
                raise RummyError(f"{path} already exists and is not a match's CSV: choose another")
    return path.open("w", encoding="utf-8", newline="")


class CsvTable:
    """Writes a row a game. Players are numbered in command-line order."""

    def __init__(self, stream: TextIO, match: Match) -> None:
        self._writer = csv.writer(stream)
        self._match = match
        columns = ["game", "rotation", "seed", "recording", "winner", "rounds", "turns"]
        for number in range(1, len(match.seats) + 1):
            columns += [f"player{number}", f"seat{number}", f"score{number}"]
        self._writer.writerow(columns)

    def __call__(self, rotation: list[GameResult], _: MatchResult) -> None:
        seats, recordings = self._match.seats, self._match.recordings
        for game in rotation:
            index = (game.number - 1) // len(seats)
            file = _inert(recordings[index % len(recordings)].file) if recordings else ""
            row = [
                game.number,
                index + 1,
                game.seed,
                file,
                game.winner + 1,
                game.rounds,
                game.turns,
            ]
            for player, kind in enumerate(seats):
                sat = seat_of(player, game.number, len(seats)) + 1
                row += [_inert(kind.text), sat, game.totals[player]]
            self._writer.writerow(row)


def _inert(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    text = "".join(letter if letter.isprintable() else "?" for letter in text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
