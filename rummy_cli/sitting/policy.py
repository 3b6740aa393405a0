"""Policies: what a game allows, what is said at it, and where its cards come from."""

from collections import Counter
from typing import ClassVar

from rummy_cli.engine.bitset import card_rank, has_several
from rummy_cli.engine.laying import cards_to_go_out
from rummy_cli.engine.legality import legal_moves
from rummy_cli.engine.moves import DISCARD, Move
from rummy_cli.notation.marks import marked, marked_cards
from rummy_cli.sitting.live_game import LiveGame

# The least grade of mistake that the tutor stops.
STRICTNESS = {"mild": "blunder", "usual": "big mistake", "strict": "small mistake"}
_MOST_STOPS_A_ROUND = 3


class Policy:
    """That of an ordinary game. The tutor, the lesson, a puzzle and real cards each vary it."""

    barred: ClassVar[dict[str, str]] = {}  # Commands that have no use here, and why.
    deals_cards = True
    asks_before_waste = True  # Of a card that is typed alone and could be laid.

    def __init__(self, game: LiveGame) -> None:
        self.game = game

    def is_over(self) -> bool:
        return self.game.state.winner is not None

    def is_silent(self) -> bool:
        """Whether the latest moves, and a round's end, go untold."""
        return False

    def take_entry(self, text: str) -> bool:
        """Act on text that means something only under this policy. False for any other text."""
        return False

    def objection(self, seat: int, moves: list[Move]) -> list[str]:
        """What to say before asking whether these moves are really meant."""
        return []

    def play(self, move: Move) -> None:
        self.game.play(move)

    def undo(self) -> str:
        """Returns what was taken back."""
        return marked("; ".join(map(str, self.game.undo())))

    def own_hint(self) -> str | None:
        """What to say in place of the coach."""
        return None

    def own_help(self) -> list[str]:
        """What `help` says in place of its lines on the moves."""
        return []

    def guidance(self) -> list[str]:
        """What to say under the table."""
        return []

    def after_round(self) -> list[str]:
        """What to say under the score sheet."""
        return []

    def advice(self, seat: int) -> list[str]:
        """What to type next, the most useful first."""
        view = self.game.view(seat)
        if not view.has_drawn:
            return ["d: draw from the stock", f"t: take {marked_cards(view.table.top)}", "help"]
        if not has_several(view.hand_bits):
            return [f"Type {marked_cards(view.hand_bits)} to discard it and go out"]
        return self._advice_on_ending(seat)

    def _advice_on_ending(self, seat: int) -> list[str]:
        view = self.game.view(seat)
        if cards_to_go_out(view):
            return ["You can go out! m: lay your cards"]
        moves, deadwood = legal_moves(view), view.deadwood()
        can_lay = any(move.kind != DISCARD for move in moves)
        discards = [move.bits for move in moves if move.kind == DISCARD]
        example = max(discards, key=lambda card: (card & deadwood != 0, card_rank(card)))
        discard = f"Type a card to discard it, like {marked_cards(example)}"
        return [discard, "m: lay all you can" if can_lay else "s: sort", "help"]


class Tutor(Policy):
    """It stops a person before a clear mistake, so the game counts as assisted."""

    def __init__(self, game: LiveGame, strictness: str = "usual") -> None:
        super().__init__(game)
        game.note_assistance()
        self._least_grade = STRICTNESS[strictness]
        self._stops: Counter[tuple[int, int]] = Counter()  # By round and seat.

    def objection(self, seat: int, moves: list[Move]) -> list[str]:
        """After a few stops in a round, it objects only to a missed way out."""
        from rummy_cli.coach.advice import objection  # It loads numpy.

        view = self.game.view(seat)
        found = objection(view, self.game.names, moves, self._least_grade)
        if found is None:
            return []
        lines = found.lines
        if found.misses_the_way_out:
            return lines
        key = (view.round_number, seat)
        self._stops[key] += 1
        if self._stops[key] == _MOST_STOPS_A_ROUND:
            return [*lines, "That is the tutor's last word this round, unless you miss going out."]
        return lines if self._stops[key] < _MOST_STOPS_A_ROUND else []

    def _advice_on_ending(self, seat: int) -> list[str]:
        """It gives no example, since it might object to that."""
        return ["Type a card to discard it", "hint: what to lay or keep", "help"]


class Exercise(Policy):
    """The lesson or a puzzle, where nothing is saved or counted."""

    barred: ClassVar[dict[str, str]] = {
        "new": "to play a whole game, type quit and then run rummy",
        "takeback": "this is only an exercise, so there is no game to go back in",
        "save": "this is only an exercise, so there is no game to save",
    }
    asks_before_waste = False  # The question would give the answer away.
