"""Fixtures for sittings with no terminal."""

from contextlib import closing
from functools import partial

import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_file
from helpers.seated import Seated
from rummy_cli.engine.players import Kind
from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.sitting.new_games import (
    GameOptions,
    new_game,
    opening_remarks,
)
from rummy_cli.sitting.sitting import Sitting
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.data_folder import new_save_path
from rummy_cli.storage.record import PlayRecord


@pytest.fixture
def sit():
    """A sitting as `rummy play` begins one. Seat 1 can go rummy after its first draw."""
    with closing(Autosave(PlayRecord())) as autosave:

        def sit(seats="normal", rules="", strictness=None, names=()):
            kinds = list(map(Kind, seats.split()))
            deal = deal_file(WINNING_HAND, POOR_HAND) if len(kinds) == 1 else None
            asked = GameOptions(kinds, names, parse_rules(rules), None, 1, deal)
            loop = new_game(asked, autosave.record)
            autosave.close()
            autosave.add(new_save_path())
            remarks = opening_remarks(asked, loop.game.rules)
            return Seated(
                partial(Sitting(autosave, kinds, strictness, remarks, suggests=True).run, loop)
            )

        yield sit


@pytest.fixture
def autosave():
    with closing(Autosave(PlayRecord())) as autosave:
        yield autosave
