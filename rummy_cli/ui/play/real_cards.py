"""A game played with real cards, of which one person types in all that they see."""

import re
from typing import ClassVar

from rummy_cli.engine.bitset import Cards, card_name, count_cards
from rummy_cli.engine.errors import IllegalMoveError, SetupError, UnreadableMoveError
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.moves import VERBS, Move
from rummy_cli.engine.round import Deal
from rummy_cli.notation.parser import is_cards, parse_move, plain, read_cards
from rummy_cli.storage.autosave import Autosave
from rummy_cli.transcript.reader import read_hand_left
from rummy_cli.ui.drawing.styled_text import TextWithCards
from rummy_cli.ui.play.dispatch import dispatch
from rummy_cli.ui.play.registry import Reply, command_in
from rummy_cli.ui.play.session import Session
from rummy_cli.wording import as_subject, counted, does, possessive


class RealCardsSession(Session):
    """Nothing is dealt or drawn here, and the game does not count in the win record."""

    barred: ClassVar[dict[str, str]] = {"new": "for another game, quit and run rummy coach again"}

    def __init__(self, game: GameState, autosave: Autosave, at_terminal: bool) -> None:
        super().__init__(GameLoop(game, 0, [None] * len(game.players), []), autosave, at_terminal)
        self.people = game.known_seats()[:1] or [0]
        self._hand: Cards = 0  # Typed for a deal whose upcard is still to come.
        self._dealer: int | None = None

    def question(self) -> str | None:
        if self.game.winner is not None:
            return "Press Enter to finish, or type undo if the last entry was wrong."
        if self.game.needs_deal():
            if self._hand:
                return "Type the upcard."
            dealer = self.names[self._next_dealer()]
            return f"Type your {self.game.hand_size} cards. Dealer: {dealer} (or type dealer N)."
        if self.table.ending is not None:
            name = self.names[self.round.unrevealed_seats()[0]]
            return f"Type the cards that {does(name, 'have')} left, or only their points."
        if self.table.turn == self.seat:
            return None if self.table.has_drawn else "Your turn: d and the card that you drew, or t"
        todo = (
            "m or l with what they lay, x with their discard" if self.table.has_drawn else "d or t"
        )
        return f"{possessive(self.names[self.table.turn], starts_sentence=True)} turn: {todo}"

    @property
    def seat(self) -> int:
        return self.people[0]

    def is_bots_turn(self) -> bool:
        return False

    def save(self) -> None:
        if self.game.rounds:
            self.autosave.sync(self.game)

    def enter(self, text: str, confirmed: bool = False) -> Reply:
        """Take what `question` asks for, or any command of the usual game."""
        found = command_in(text)
        name = found.name if found else ""
        if name == "undo":
            return Reply([TextWithCards(f"Taken back: {self._take_back()}.")], redraw=True)
        if name == "hint" and self.game.rounds and self.table.turn != self.seat:
            raise IllegalMoveError(f"a hint is for your own turn. {self.question()}")
        if found and name not in VERBS:
            if not self.game.rounds and name not in ("help", "quit", "rules"):
                raise IllegalMoveError("nothing is dealt yet: type your cards first")
            return dispatch(self, text, confirmed)
        if self.game.needs_deal():
            self._enter_deal(text)
        elif self.table.ending is not None:
            left = read_hand_left(re.sub(r"^left(?: ?[0-9] ?:|:)? ", "", plain(text)))
            self.game.reveal(self.round.unrevealed_seats()[0], *left)
            self.save()
        elif self.table.turn != self.seat:
            self._play_for_other(parse_move(f"discard {text}" if is_cards(text) else text))
        elif name == "draw":
            self._draw(parse_move(text))
        else:
            return dispatch(self, text, confirmed)
        return Reply(redraw=True)

    def _play_for_other(self, move: Move) -> None:
        try:
            self.game.play(move)
        except IllegalMoveError as error:  # The engine says "you" to whoever moves.
            raise IllegalMoveError(f"as {self.names[self.table.turn]}: {error}") from None
        self.save()

    def _draw(self, move: Move) -> None:
        if not move.bits and not self.table.has_drawn and self.table.stock_count:
            raise UnreadableMoveError("name the card that you drew, as in d 9h")
        self.play(move)

    def _next_dealer(self) -> int:
        return self.game.next_dealer() if self._dealer is None else self._dealer

    def _enter_deal(self, text: str) -> None:
        players = len(self.names)
        if found := re.fullmatch(r"dealer:? ?(.*)", plain(text)):
            if found[1] not in map(str, range(1, players + 1)):
                raise SetupError(f"name the dealer's seat, 1 to {players}: you are {self.seat + 1}")
            self._dealer = int(found[1]) - 1
            return
        if command_in(text):
            raise IllegalMoveError(f"the deal comes first. {self.question()}")
        cards = sum(read_cards(re.sub(r"^(?:hand|upcard):? ", "", plain(text))))
        size, what = (1, "the upcard is") if self._hand else (self.game.hand_size, "a hand is")
        if count_cards(cards) != size:
            raise SetupError(f"{what} {counted(size, 'card')}, not {count_cards(cards)}")
        if cards & self._hand:
            raise SetupError(f"{card_name(cards)} is in your hand, so it is not the upcard")
        if not self._hand:
            self._hand = cards
            return
        hands = [self._hand if seat == self.seat else 0 for seat in range(players)]
        self.game.start_round(Deal(self._next_dealer(), hands, cards, bytearray()))
        self._hand, self._dealer = 0, None
        self._orders.clear()
        self.save()

    def _take_back(self) -> str:
        """Undo the last entry of any kind, and say what it was."""
        if self._hand:
            self._hand = 0
            return "your cards"
        if not self.game.rounds:
            raise IllegalMoveError("nothing to undo")
        last, index = self.round, len(self.game.rounds) - 1
        moves, hands_left = last.moves(), list((last.points_left or {}).items())
        if self.autosave.is_typed(index, len(moves) + len(hands_left)):
            raise IllegalMoveError("that entry was typed into the file: change it there")
        if hands_left:
            self.game.rounds.pop()
            self.game.add_round(last.rewound(len(moves) - 1))
            self.game.play(moves[-1])
            for seat, points in hands_left[:-1]:
                self.game.reveal(seat, last.cards_left(seat), points)
            entry = f"what {as_subject(self.names[hands_left[-1][0]])} had left"
        elif moves:
            self.game.cut(index, len(moves) - 1)
            self._orders.note_undo(self.seat)
            entry = str(moves[-1])
        else:
            self.game.rounds.pop()
            self._hand, self._dealer = last.hands()[self.seat], last.table.start.dealer
            entry = "the upcard"
        self.save()
        return entry
