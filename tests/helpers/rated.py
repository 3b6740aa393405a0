"""A person's rated game, played by bots with no table around it."""

import time
from contextlib import closing
from pathlib import Path

import pytest

from rummy_cli.engine.players import HUMAN, Kind, Player
from rummy_cli.engine.rules import Rules
from rummy_cli.seating.game_setup import seat_bots, start_game
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.record import Entry, News, PlayRecord, Record, Result, Terms
from rummy_cli.transcript import tags


def one_round_in(opponent="normal", mode=tags.RATED, game_id="rated"):
    """A game on fresh deals whose first round has just been scored."""
    loop = start_game([Kind("normal")] * 2, Rules(), seed=1)
    loop.finish_round()
    game = loop.game
    game.players[:] = [Player("You", HUMAN), Player("Bot", Kind(opponent))]
    game.tags = {"id": game_id, "dealt": tags.FRESH} | ({"mode": mode} if mode else {})
    return game


def play_out(game, won):
    """Play the game to its end, with the person winning or losing."""
    levels = [Kind("hard"), Kind("easy")]
    seat_bots(game, levels if won else levels[::-1]).run()
    assert (game.winner == 0) == won
    return game


def saved(game, name="a.rummy"):
    """Save the game as the table does, so that the record knows of it."""
    with closing(Autosave(PlayRecord())) as autosave:
        autosave.save_now(game, Path(name))
    return Path(name)


FRESH = ["x-id: 1", "x-dealt: fresh"]


def add_result(record, game_id, result, terms, finished_at=None):
    """Store a result whose save is gone. Return whether it could be written."""
    entry = Entry(game_id, finished_at or time.time(), result, terms)
    return record.learn(News([], [], [entry], []))


def add_results(wins, opponent=1400):
    for number, won in enumerate(wins):
        result = Result("rival", won, 0, False)
        add_result(Record(pytest.fail), f"g{number}", result, Terms(opponent, 1), 1.7e9 + number)
