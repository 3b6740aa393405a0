"""The protocol's messages, each as one line."""

import json
from array import array
from binascii import a2b_base64, b2a_base64
from collections.abc import Sequence
from random import Random
from typing import Any

from rummy_cli.engine.bitset import card_name, single_cards
from rummy_cli.engine.game import GameState
from rummy_cli.engine.moves import Move
from rummy_cli.engine.rules import HOUSE_RULES, Rules
from rummy_cli.engine.table import RoundStart, Table, dealt_table
from rummy_cli.engine.view import View, rules_json

PROTOCOL = 1


def line_of(message: dict[str, object]) -> str:
    return json.dumps(message) + "\n"


def start_message(seat: int, players: int, rules: Rules) -> dict[str, object]:
    facts = {"seat": seat + 1, "players": players, "rules": rules_json(rules)}
    return {"type": "start", "protocol": PROTOCOL, **facts}


def round_lines(game: GameState) -> str:
    """The end of the game follows, if that round brought it."""
    outcome = game.rounds[-1].outcome
    assert outcome is not None
    hands = [list(map(card_name, single_cards(hand))) for hand in game.rounds[-1].hands()]
    lines = line_of({"type": "round", **outcome.result()._asdict(), "hands": hands})
    if game.winner is not None:
        lines += line_of({"type": "end", "winner": game.winner + 1, "totals": game.totals})
    return lines


class WholeViews:
    """What a `cmd:` bot is told: all of each view."""

    def start_keys(self, rng: Random) -> dict[str, object]:
        return {"seed": rng.getrandbits(31)}

    def choose_line(self, view: View) -> str:
        return line_of({"type": "choose", "view": view.as_json()})


class ViewChanges:
    """What a Python bot's process is told: the moves since its last view, as numbers.

    Writing and reading whole views would take several times as long as a simple bot thinks.
    """

    def __init__(self) -> None:
        self._start: RoundStart | None = None
        self._moves: list[Move] = []

    def start_keys(self, rng: Random) -> dict[str, object]:
        return {"rng": _packed("I", rng.getstate()[1])}

    def choose_line(self, view: View) -> str:
        """The hand, the drawn card, then three numbers a move. A new deal is announced first."""
        start, moves, deal = view.table.start, view.table.moves, ""
        if start is not self._start or moves[: len(self._moves)] != self._moves:
            self._start, self._moves = start, []
            facts = [start.totals, start.number, start.dealer, start.upcard]
            deal = line_of({"type": "deal", "start": facts})
        numbers = [view.hand_bits, view.drawn]
        for move in moves[len(self._moves) :]:
            self._moves.append(move)
            numbers += [move.kind, move.bits, move.onto]
        return f"{deal}{_packed('q', numbers)}\n"


class ViewFollower:
    """The reverse of `ViewChanges`, for one game."""

    def __init__(self, start: dict[str, Any]) -> None:
        self._seat: int = start["seat"] - 1
        self._rules = Rules(**{field: start["rules"][field] for field in HOUSE_RULES})
        self._table: Table | None = None
        self.rng = Random(0)
        self.rng.setstate((Random.VERSION, tuple(_unpacked("I", start["rng"])), None))

    def deal(self, message: dict[str, Any]) -> None:
        totals, *others = message["start"]
        self._table = dealt_table(RoundStart(self._rules, tuple(totals), *others))

    def view(self, choose_line: bytes) -> View:
        assert self._table is not None
        numbers = _unpacked("q", choose_line)
        for at in range(2, len(numbers), 3):
            self._table.apply(Move(numbers[at], numbers[at + 1], numbers[at + 2]))
        return View(self._table, self._seat, numbers[0], numbers[1])


def _packed(type_code: str, numbers: Sequence[int]) -> str:
    """Numbers as one word. Decimal digits would take longer to write and to read."""
    return b2a_base64(array(type_code, numbers), newline=False).decode()


def _unpacked(type_code: str, word: str | bytes) -> list[int]:
    return array(type_code, a2b_base64(word)).tolist()
