"""Sittings begun and resumed as `rummy play` does it, and what they leave behind."""

from functools import partial
from pathlib import Path

import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_file, deal_text
from helpers.rated import FRESH
from helpers.seated import Seated
from rummy_cli.engine.players import Kind
from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.sitting.new_games import GameOptions, new_game, resumed_game
from rummy_cli.sitting.sitting import Sitting
from rummy_cli.storage.data_folder import new_save_path
from rummy_cli.storage.record import Record
from rummy_cli.transcript.reader import read_file

WIN = "d; m; 8h"  # With WINNING_HAND, this goes rummy.


def kinds_of(table):
    told = [each for each in table.events if getattr(each, "lines", True)]
    return " ".join(type(each).__name__ for each in told)


def saved_games(home):
    paths = sorted((home / "games").iterdir(), key=lambda path: path.stat().st_mtime_ns)
    return [read_file(path).game for path in paths]


def results():
    return [(each.level, each.won, each.assisted) for each in Record(pytest.fail).results()]


def start(autosave, seats, rules=None, seed=None, recording=None, strictness=None, target=None):
    """As `rummy play` does. The result has the game as `game`."""
    kinds, rules = list(map(Kind, seats.split())), rules and parse_rules(rules)
    loop = new_game(GameOptions(kinds, (), rules, target, seed, recording), autosave.record)
    autosave.close()
    autosave.add(new_save_path())
    seated = Seated(partial(Sitting(autosave, kinds, strictness).run, loop))
    seated.game = loop.game
    return seated


def resume(autosave, path, seed=None, named=()):
    autosave.close()
    loop = resumed_game(autosave.resume(Path(path)), list(named), seed)
    return Seated(partial(Sitting(autosave, is_reseeded=seed is not None).run, loop))


def behind(name="behind.rummy", tags=("x-mode: rated",)):
    """A rated game at 0 to 128 in its second round, where seat 1 can go rummy for 128."""
    melds = "meld 2-5s; meld 7c 7h 7s; meld Qd Qh Qs"
    first = ["1: draw 8h; discard 8h", f"2: draw 10h; {melds}; discard 10h"]
    second = deal_text(WINNING_HAND, POOR_HAND).partition("round 1\n")[2].splitlines()
    moves = [*FRESH, *tags, *first, "round 2", "dealer: 2", *second]
    options = {"kinds": ["human", "normal"], "rules": "deals=3", "name": name}
    return Path(deal_file(POOR_HAND, WINNING_HAND, moves=moves, **options))


def about_to_win(opponent="normal", name="deal.rummy", **options):
    kinds = ["human", opponent]
    return deal_file(WINNING_HAND, POOR_HAND, kinds=kinds, moves=FRESH, name=name, **options)
