"""Resigning: a person ends a game against bots, and it counts as their loss."""

from contextlib import closing
from pathlib import Path

from rummy_cli.engine.game import GameState
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.record import PlayRecord
from rummy_cli.support.errors import RummyError
from rummy_cli.transcript import tags


def check_can_resign(game: GameState) -> None:
    """Raise a RummyError that says why, unless the game is one that a person can resign."""
    if tags.is_finished(game):
        raise RummyError("the game is over")
    if len(game.human_seats()) != 1 or game.has_unknown_hands():
        raise RummyError("only a game against bots can be resigned: quit leaves this one")


def resign(game: GameState, autosave: Autosave) -> None:
    """End the game as the person's loss, in the record and in the files that `autosave` follows."""
    check_can_resign(game)
    tags.tag_resigned(game, game.human_seats()[0])
    tags.drop_resuming_tags(game)
    autosave.sync(game)


def resign_save(path: Path, record: PlayRecord) -> GameState:
    """Resign the game in a save that is not being played, and return it.

    Any trouble with writing the save is added to the record's warnings.
    """
    with closing(Autosave(record)) as autosave:
        game = autosave.resume(path)
        resign(game, autosave)
        record.warnings += autosave.warnings
    return game
