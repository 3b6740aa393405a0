"""The messages that a bot's process is sent, each as one line."""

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

PROTOCOL = 1  # The version of the protocol, which every `start` message names.


def line_of(message: dict[str, object]) -> str:
    """Return a message as one line of JSON."""
    return json.dumps(message) + "\n"


def start_message(seat: int, players: int, rules: Rules) -> dict[str, object]:
    """Return the message that begins a game. `seat` counts from 0 here, and from 1 in it."""
    facts = {"seat": seat + 1, "players": players, "rules": rules_json(rules)}
    return {"type": "start", "protocol": PROTOCOL, **facts}


def round_lines(game: GameState) -> str:
    """Return the `round` message for the round just ended, then `end` if the game is over."""
    outcome = game.rounds[-1].outcome
    assert outcome is not None
    hands = [list(map(card_name, single_cards(hand))) for hand in game.rounds[-1].hands()]
    lines = line_of({"type": "round", **outcome.result()._asdict(), "hands": hands})
    if game.winner is not None:
        lines += line_of({"type": "end", "winner": game.winner + 1, "totals": game.totals})
    return lines


class WholeViews:
    """Writes the questions for a `cmd:` bot, each with the whole view as JSON."""

    def start_keys(self, rng: Random) -> dict[str, object]:
        """Return what the `start` message adds for this bot: a seed of its own."""
        return {"seed": rng.getrandbits(31)}

    def choose_line(self, view: View) -> str:
        """Return the `choose` message that asks for a move."""
        return line_of({"type": "choose", "view": view.as_json()})


class ViewChanges:
    """Writes the questions for a Python bot's process, each with only the moves since the last.

    Writing and reading whole views would take several times as long as a simple bot thinks.
    """

    def __init__(self) -> None:
        self._start: RoundStart | None = None  # The round that the process was last told of.
        self._moves: list[Move] = []  # The moves of that round that it has been sent.

    def start_keys(self, rng: Random) -> dict[str, object]:
        """Return what the `start` message adds for this bot: the whole state of its generator."""
        return {"rng": _packed("I", rng.getstate()[1])}

    def choose_line(self, view: View) -> str:
        """Return the line that asks for a move, after a `deal` message for a new or rewound round.

        It packs the hand, the drawn card, and three numbers for each move not yet sent.
        """
        start, moves = view.table.start, view.table.moves
        deal = ""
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
    """Rebuilds one game's views, in the bot's process, from the lines of `ViewChanges`."""

    def __init__(self, start: dict[str, Any]) -> None:
        self._seat: int = start["seat"] - 1
        self._rules = Rules(**{field: start["rules"][field] for field in HOUSE_RULES})
        self._table: Table | None = None
        self.rng = Random(0)
        self.rng.setstate((Random.VERSION, tuple(_unpacked("I", start["rng"])), None))

    def deal(self, message: dict[str, Any]) -> None:
        """Begin the round that a `deal` message announces."""
        totals, *others = message["start"]
        self._table = dealt_table(RoundStart(self._rules, tuple(totals), *others))

    def view(self, choose_line: bytes) -> View:
        """Make the moves that a line carries, and return the view that the bot must choose from."""
        assert self._table is not None
        numbers = _unpacked("q", choose_line)
        for at in range(2, len(numbers), 3):
            self._table.apply(Move(numbers[at], numbers[at + 1], numbers[at + 2]))
        return View(self._table, self._seat, numbers[0], numbers[1])


def _packed(type_code: str, numbers: Sequence[int]) -> str:
    """Pack numbers into one word of base64, which is quicker to write and read than digits."""
    return b2a_base64(array(type_code, numbers), newline=False).decode()


def _unpacked(type_code: str, word: str | bytes) -> list[int]:
    """Return the numbers in a word of base64 from `_packed`. `type_code` is that of `array`."""
    return array(type_code, a2b_base64(word)).tolist()
