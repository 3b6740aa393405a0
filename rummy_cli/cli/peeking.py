"""Keeping a round that is still being played for a rating, or as a daily, from being given away."""

import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import click

from rummy_cli.engine.game import GameState
from rummy_cli.storage.commitment import cost_of_help, help_needs_consent, is_guarded, note_help
from rummy_cli.support.errors import RummyError, TranscriptError
from rummy_cli.transcript.reader import read_file
from rummy_cli.ui.drawing.console import is_terminal, warn


class OwnGame(NamedTuple):
    """One of the player's own games in play, in which a look at the hidden cards counts as help."""

    path: Path  # Its save, which may not be the file that was named.
    game: GameState

    @property
    def seat(self) -> int:
        return self.game.human_seats()[0]

    def note_help(self) -> None:
        """Mark the save as helped. Raise RummyError if it is in play elsewhere, or unwritable."""
        from rummy_cli.storage.autosave import Autosave
        from rummy_cli.storage.record import NullRecord

        with closing(Autosave(NullRecord())) as autosave:
            game = autosave.resume(self.path)
            note_help(game)
            autosave.sync(game)
            if autosave.has_lost_moves:
                raise RummyError(f"that counts as help, which cannot be noted in {self.path}")


def own_game_in_play(game: GameState) -> OwnGame | None:
    """Find the player's own game whose unfinished round this one shows, if that is still secret."""
    game_id = game.tags.get("id")
    if not game_id or game.rounds[-1].outcome is not None:
        return None
    from rummy_cli.storage.record import Record  # Most files need no record.
    from rummy_cli.storage.saved_games import open_saves_of

    record = Record(warn)
    for path, own in open_saves_of(record, game_id):
        is_same_round = len(own.rounds) == len(game.rounds) and own.rounds[-1].outcome is None
        if is_same_round and is_guarded(own):
            return OwnGame(path, own)
    return None


def without_games_in_play(files: Iterable[str]) -> list[str]:
    """List these files, but for any whose last round is still secret. Warn of each of those."""
    kept = []
    for file in files:
        try:
            is_secret = own_game_in_play(read_file(file).game) is not None
        except TranscriptError:
            is_secret = False  # Whoever reads it next says what is wrong.
        if is_secret:
            warn(f"{file} is left out, since it is still being played")
        else:
            kept.append(file)
    return kept


def count_as_help(game: GameState) -> None:
    """Count advice on a game's last round as help, if that round is the player's own, in play.

    As at the table, a person is asked first once the game's first round is scored.
    """
    if own := own_game_in_play(game):
        cost = f"This game is still being played. With help, {cost_of_help(own.game)}."
        asks = help_needs_consent(own.game) and is_terminal(sys.stdin)
        if asks and not click.confirm(f"{cost} Go on?", err=True):
            raise click.exceptions.Exit
        own.note_help()
        if not asks:
            warn(cost)
