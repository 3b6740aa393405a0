"""The lines of a transcript that deal one round."""

import re

from rummy_cli.engine.bitset import Cards, card_names, to_order
from rummy_cli.engine.game import GameState
from rummy_cli.engine.round import Deal
from rummy_cli.notation.parser import read_cards
from rummy_cli.support.errors import SetupError
from rummy_cli.support.wording import counted, quoted

DEAL_KEYS = ("dealer", "hand", "upcard", "stock")


class DealLines:
    """A deal's lines may come in any order. A fault is refused on the line that makes it."""

    def __init__(self, game: GameState, usual_dealer: int) -> None:
        self._players = len(game.players)
        self._hand_size = game.hand_size
        self._dealer = usual_dealer
        self._places: dict[str, list[Cards]] = {}

    def add(self, key: str, seat: int | None, value: str) -> None:
        place = f"hand {seat}" if key == "hand" else key
        if place in self._places:
            raise SetupError(f"{place}: is given twice in this round")
        if key == "dealer":
            self._dealer = self._seat(value)
        elif key == "hand":
            self._seat(str(seat))
        if key == "dealer" or (key == "hand" and value == "?"):  # These lines name no cards.
            self._places[place] = []
            return
        singles = read_cards(value)
        size = {"hand": self._hand_size, "upcard": 1}.get(key, len(singles))
        if len(singles) != size:
            raise SetupError(f"{place}: needs {counted(size, 'card')}, not {len(singles)}")
        for other, dealt in self._places.items():
            if repeated := sum(singles) & sum(dealt):
                raise SetupError(f"{card_names(repeated)} is dealt twice: also in {other}")
        self._places[place] = singles

    def missing(self) -> str | None:
        needed = [*(f"hand {seat + 1}" for seat in range(self._players)), "upcard"]
        return next((place for place in needed if place not in self._places), None)

    def deal(self) -> Deal:
        if missing := self.missing():
            raise SetupError(f"half a deal: `{missing}:` is missing")
        hands = [sum(self._places[f"hand {seat + 1}"]) for seat in range(self._players)]
        if not any(hands):
            raise SetupError("every hand is unknown: the notes must have at least one")
        stock = to_order(self._places.get("stock", []))
        return Deal(self._dealer, hands, self._places["upcard"][0], stock)

    def _seat(self, text: str) -> int:
        found = re.fullmatch(r"(?:player ?)?([0-9])\.?", text)
        if not found or not 1 <= int(found[1]) <= self._players:
            raise SetupError(f"there is no seat {quoted(text)}: seats are 1 to {self._players}")
        return int(found[1]) - 1
