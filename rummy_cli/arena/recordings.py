"""The recorded deals that `--from` gives a match."""

from pathlib import Path

from rummy_cli.arena.match import Recording
from rummy_cli.engine.game import GameState
from rummy_cli.transcript.reader import read_file, transcripts_in
from rummy_cli.wording import as_subject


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
