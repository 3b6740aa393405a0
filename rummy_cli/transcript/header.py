"""The lines of a transcript above its first round."""

import re

from rummy_cli.engine.errors import SetupError
from rummy_cli.engine.game import GameState
from rummy_cli.engine.players import Player
from rummy_cli.engine.rng import MAX_SEED
from rummy_cli.engine.rules import MAX_PLAYERS, Rules
from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.transcript.player_line import read_player
from rummy_cli.transcript.writer import NEWEST_FORMAT
from rummy_cli.wording import quoted

HEADER_KEYS = ("format", "player", "rules", "seed", "date")


class Header:
    def __init__(self) -> None:
        self._players: dict[int, Player] = {}
        self._rules = Rules()
        self._seed: int | None = None
        self._date: str | None = None
        self._seen: set[str] = set()

    @property
    def begun(self) -> bool:
        return bool(self._seen or self._players)

    def add_player(self, seat: int, text: str) -> None:
        if not 1 <= seat <= MAX_PLAYERS:
            raise SetupError(f"there is no seat {seat}: players are numbered 1 to {MAX_PLAYERS}")
        if seat in self._players:
            raise SetupError(f"player {seat} is given twice")
        self._players[seat] = read_player(text)

    def add(self, key: str, value: str) -> None:
        if key in self._seen:
            raise SetupError(f"{key}: is given twice")
        self._seen.add(key)
        if key == "format":
            _check_format(value)
        elif key == "rules":
            self._rules = parse_rules(value)
        elif key == "date":
            self._date = value
        elif re.fullmatch("[0-9]{1,19}", value) and int(value) <= MAX_SEED:
            self._seed = int(value)
        else:
            raise SetupError(f"a seed is a whole number from 0 to {MAX_SEED}, not {quoted(value)}")

    def game(self) -> GameState:
        seats = range(1, max(2, *self._players, 0) + 1)
        for seat in seats:
            if seat not in self._players:
                raise SetupError(f"player {seat} is missing: add a line like `player {seat}: Ann`")
        game = GameState([self._players[seat] for seat in seats], self._rules, self._seed)
        game.date = self._date
        return game


def _check_format(value: str) -> None:
    found = re.fullmatch(r"rummy ?([0-9]{1,9})", value)
    if found and int(found[1]) > NEWEST_FORMAT:
        raise SetupError(f"format {found[1]} is newer than this program reads: upgrade rummy")
    if not found or int(found[1]) < 1:
        raise SetupError(
            f"unknown format {quoted(value)}: expected `rummy 1` or `rummy {NEWEST_FORMAT}`"
        )
