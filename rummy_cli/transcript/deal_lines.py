"""Reads the lines of a transcript that deal one round."""

import re

from rummy_cli.engine.bitset import Cards, card_names, to_order
from rummy_cli.engine.game import GameState
from rummy_cli.engine.round import Deal, blank_deal
from rummy_cli.notation.parser import read_cards
from rummy_cli.support.errors import SetupError
from rummy_cli.support.wording import counted, quoted

DEAL_KEYS = ("dealer", "hand", "upcard", "stock")


class DealLines:
    """Collects a round's `dealer:`, `hand N:`, `upcard:` and `stock:` lines into a `Deal`.

    They may come in any order. A fault is refused on the line that makes it.
    """

    def __init__(self, game: GameState, usual_dealer: int) -> None:
        self._players = len(game.players)
        self._hand_size = game.hand_size
        self._dealer = usual_dealer  # It stands unless a `dealer:` line names another seat.
        self._cards_by_key: dict[str, list[Cards]] = {}  # Of each line so far, such as `hand 2`.

    def add(self, key: str, seat: int | None, value: str) -> None:
        """Take in one line. `seat` is the N of `hand N`, from 1, and None for the other keys."""
        place = f"hand {seat}" if key == "hand" else key
        if place in self._cards_by_key:
            raise SetupError(f"{place}: is given twice in this round")
        if key == "dealer":
            self._dealer = self._read_seat(value)
        elif key == "hand":
            self._read_seat(str(seat))  # Only to refuse a seat that the game does not have.
        if key == "dealer" or (key == "hand" and value == "?"):  # These lines name no cards.
            self._cards_by_key[place] = []
            return
        singles = read_cards(value)
        size = {"hand": self._hand_size, "upcard": 1}.get(key, len(singles))
        if len(singles) != size:
            raise SetupError(f"{place}: needs {counted(size, 'card')}, not {len(singles)}")
        for other, dealt in self._cards_by_key.items():
            if repeated := sum(singles) & sum(dealt):
                raise SetupError(f"{card_names(repeated)} is dealt twice: also in {other}")
        self._cards_by_key[place] = singles

    def missing(self) -> str | None:
        """Return the key of the first line that is still needed, such as `hand 2`, or None."""
        needed = [*(f"hand {seat + 1}" for seat in range(self._players)), "upcard"]
        return next((place for place in needed if place not in self._cards_by_key), None)

    def deal(self, may_be_blank: bool = False) -> Deal:
        """Return the deal that the lines make. Refuse one that is not whole, or else blank."""
        if may_be_blank and not any(self._cards_by_key.values()):
            return blank_deal(self._dealer, self._players)
        if missing := self.missing():
            raise SetupError(f"half a deal: `{missing}:` is missing")
        hands = [sum(self._cards_by_key[f"hand {seat + 1}"]) for seat in range(self._players)]
        if not any(hands):
            raise SetupError("every hand is unknown: the notes must have at least one")
        stock = to_order(self._cards_by_key.get("stock", []))
        return Deal(self._dealer, hands, self._cards_by_key["upcard"][0], stock)

    def _read_seat(self, text: str) -> int:
        """Read a seat such as `2` or `player 2`, and return it counted from 0."""
        found = re.fullmatch(r"(?:player ?)?([0-9])\.?", text)
        if not found or not 1 <= int(found[1]) <= self._players:
            raise SetupError(f"there is no seat {quoted(text)}: seats are 1 to {self._players}")
        return int(found[1]) - 1
