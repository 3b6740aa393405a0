"""`rummy coach`: a game played with real cards, of which one person types in all that they see."""

import re
from typing import ClassVar

from rummy_cli.coach.coach import Against
from rummy_cli.engine.bitset import Cards, card_name, count_cards
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.moves import DRAW, VERBS, Move
from rummy_cli.engine.round import Deal
from rummy_cli.notation.marks import marked
from rummy_cli.notation.parser import is_cards, parse_move, read_cards
from rummy_cli.notation.plain_text import plain
from rummy_cli.sitting.commands import command_in
from rummy_cli.sitting.controller import Controller
from rummy_cli.sitting.events import Aside, Display, Refused, Said
from rummy_cli.sitting.farewell import check_saved, farewell
from rummy_cli.sitting.game_flow import play_game
from rummy_cli.sitting.live_game import LiveGame
from rummy_cli.sitting.policy import Policy
from rummy_cli.sitting.waits import Awaited, Reply, Steps, Wait
from rummy_cli.storage.autosave import Autosave
from rummy_cli.support.errors import IllegalMoveError, RummyError, SetupError, UnreadableMoveError
from rummy_cli.support.wording import as_subject, counted, does, possessive
from rummy_cli.transcript.reader import read_hand_left

_WELCOME = [
    "Type each move as it happens. Yours: d 9h or t, any melds, then x ks.",
    "The others': d or t, then what they lay and discard. undo takes an entry back.",
]
_HELP = [
    "The deal     your cards, then the upcard; dealer 2 names another dealer",
    "Your turn    d and the card you drew, or t; m 7s 7h 7c; l 8h; then x Kd",
    "Their turn   d alone, or t; m and l with what they lay; x and their discard",
    "The score    the cards that each has left, or only their points",
    "A slip       undo takes back the last entry, whatever it was",
]
_LAST_CHANCE = "Finish, or undo the last entry if it was wrong? [finish]"


def follow_real_cards(
    state: GameState, autosave: Autosave, against: Against, controller: Controller
) -> Steps[None]:
    """Run `rummy coach`: keep track of a game with real cards as it is typed in.

    Once it is won, offer to undo the last entry, since a mistyped score can end it.
    """
    loop = GameLoop(state, 0, [None] * len(state.players), [])
    game = LiveGame(loop, controller.audience, autosave, state.known_seats()[:1] or [0], against)
    policy = RealCards(game)
    choices = [Reply("Finish", "finish", "f"), Reply("Undo", "undo", "u")]
    last_chance = Wait(
        Awaited.CHOICE, game.first_seat, _LAST_CHANCE, choices, "finish", script_answer=""
    )
    yield Aside(_WELCOME, "note")
    yield from play_game(controller, policy)
    while state.winner is not None:
        command = command_in((yield last_chance))
        if command is None or command.name != "undo":
            break
        try:
            yield Said([f"Taken back: {policy.undo()}."])
        except RummyError as error:
            yield Refused(str(error))
        else:
            yield from play_game(controller, policy)
    if state.rounds:
        check_saved(game)
        yield farewell(game)


class RealCards(Policy):
    """The policy of a game with real cards, in which every card comes from what is typed."""

    barred: ClassVar[dict[str, str]] = Policy.barred | {
        "new": "for another game, quit and run rummy coach again",
        "resign": "a game with real cards is not counted, so just quit",
        "takeback": "with real cards, undo takes back the last entry",
    }
    deals_cards = False

    def __init__(self, game: LiveGame) -> None:
        super().__init__(game)
        self._state, self._seat = game.state, game.first_seat
        self._hand: Cards = 0  # The hand of a deal whose upcard is still to be typed.
        self._dealer: int | None = None  # The seat named with `dealer N` for the coming deal.

    def own_help(self) -> list[str]:
        return _HELP

    def guidance(self) -> list[str]:
        return [] if self.game.is_in_play() else [self._question()]

    def wait_for(self, seat: int) -> Wait:
        if self.game.is_turn_of(seat) and self.game.table.has_drawn:
            return super().wait_for(seat)
        return Wait(Awaited.ENTRY, seat, cues=[self._question()])

    def take_entry(self, text: str) -> bool:
        """Enter a deal, another player's move, the person's own draw, or a hand left at the end.

        Return False for any other text, which is then run as an ordinary command.
        """
        game, found = self.game, command_in(text)
        name = found.name if found else ""
        if found and name not in VERBS:
            self._check_time_for(name)
            return False
        if self._state.needs_deal():
            self._enter_deal(text)
        elif not game.is_in_play():
            left = read_hand_left(re.sub(r"^left(?: ?[0-9] ?:|:)? ", "", plain(text)))
            self._state.reveal(game.round.unrevealed_seats()[0], *left)
        elif not game.is_turn_of(self._seat):
            self._play_for_other(parse_move(f"discard {text}" if is_cards(text) else text))
        elif name == "draw":
            self._draw(parse_move(text))
        else:
            return False
        game.note_change()
        return True

    def undo(self) -> str:
        """Take back the last entry, whatever its kind, and return it in words."""
        entry = self._take_back()
        self.game.note_change()
        return entry

    def _question(self) -> str:
        """Say what is to be typed next."""
        game, names = self.game, self.game.names
        if self._state.needs_deal():
            if self._hand:
                return "Type the upcard."
            dealer = names[self._next_dealer()]
            return f"Type your {self._state.hand_size} cards. Dealer: {dealer} (or type dealer N)."
        if not game.is_in_play():
            name = names[game.round.unrevealed_seats()[0]]
            return f"Type the cards that {does(name, 'have')} left, or only their points."
        if game.is_turn_of(self._seat):
            return "Your turn: d and the card that you drew, or t"
        table = game.table
        todo = "m or l with what they lay, x with their discard" if table.has_drawn else "d or t"
        return f"{possessive(names[table.turn], starts_sentence=True)} turn: {todo}"

    def _check_time_for(self, command: str) -> None:
        """Refuse a command that needs a deal, or the person's own turn, when there is none."""
        if not self._state.rounds and command not in ("help", "quit", "rules", "undo", *Display):
            raise IllegalMoveError("nothing is dealt yet: type your cards first")
        if command == "hint" and self.game.table.turn != self._seat:
            raise IllegalMoveError(f"a hint is for your own turn. {self._question()}")

    def _play_for_other(self, move: Move) -> None:
        """Make a move that another player was seen to make."""
        name = self.game.names[self.game.table.turn]
        if move.kind == DRAW and move.bits:
            raise IllegalMoveError(f"it is {possessive(name)} turn: for their draw, type d alone")
        try:
            self._state.play(move)
        except IllegalMoveError as error:  # The engine says "you" to whoever moves.
            raise IllegalMoveError(f"as {name}: {error}") from None

    def _draw(self, move: Move) -> None:
        """Make the person's own draw, which must name its card."""
        if not move.bits and not self.game.table.has_drawn and self.game.table.stock_count:
            raise UnreadableMoveError("name the card that you drew, as in d 9h")
        self.game.make_move(move)

    def _next_dealer(self) -> int:
        return self._state.next_dealer() if self._dealer is None else self._dealer

    def _enter_deal(self, text: str) -> None:
        """Enter the dealer, the person's hand or the upcard. The upcard starts the round."""
        players = len(self._state.players)
        if found := re.fullmatch(r"dealer:? ?(.*)", plain(text)):
            if found[1] not in map(str, range(1, players + 1)):
                raise SetupError(
                    f"name the dealer's seat, 1 to {players}: you are {self._seat + 1}"
                )
            self._dealer = int(found[1]) - 1
            return
        if command_in(text):
            raise IllegalMoveError(f"the deal comes first. {self._question()}")
        cards = sum(read_cards(re.sub(r"^(?:hand|upcard):? ", "", plain(text))))
        size, what = (1, "the upcard is") if self._hand else (self._state.hand_size, "a hand is")
        if count_cards(cards) != size:
            raise SetupError(f"{what} {counted(size, 'card')}, not {count_cards(cards)}")
        if cards & self._hand:
            raise SetupError(f"{card_name(cards)} is in your hand, so it is not the upcard")
        if not self._hand:
            self._hand = cards
            return
        hands = [self._hand if seat == self._seat else 0 for seat in range(players)]
        self._state.start_round(Deal(self._next_dealer(), hands, cards, bytearray()))
        self._hand, self._dealer = 0, None
        self.game.orders.clear()

    def _take_back(self) -> str:
        """Remove the last entry from the game, and return it in words."""
        state = self._state
        if self._hand:
            self._hand = 0
            return "your cards"
        if not state.rounds:
            raise IllegalMoveError("nothing to undo")
        last = self.game.round
        moves, hands_left = last.moves(), list((last.points_left or {}).items())
        if self.game.autosave.is_typed(len(state.rounds) - 1, len(moves) + len(hands_left)):
            raise IllegalMoveError("that entry was typed into the file: change it there")
        if hands_left:
            last.points_left = dict(hands_left[:-1])
            state.cut(len(state.rounds) - 1, len(moves))  # The round is played again without it.
            return f"what {as_subject(self.game.names[hands_left[-1][0]])} had left"
        if moves:
            self.game.rewind(len(moves) - 1)
            return marked(str(moves[-1]))
        state.rounds.pop()
        self._hand, self._dealer = last.hands()[self._seat], last.table.start.dealer
        return "the upcard"
