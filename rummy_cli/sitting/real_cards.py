"""`rummy coach`: a game played with real cards, of which one person types in all that they see."""

import re
from typing import ClassVar

from rummy_cli.coach.coach import Against
from rummy_cli.engine.bitset import Cards, card_name, count_cards
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.moves import DRAW, VERBS, Move
from rummy_cli.engine.round import Deal, Round, blank_deal
from rummy_cli.notation.marks import marked
from rummy_cli.notation.parser import TypedCommand, is_cards, parse_move, read_cards, read_command
from rummy_cli.notation.plain_text import plain
from rummy_cli.notation.seats import read_seat
from rummy_cli.sitting.commands import command_in
from rummy_cli.sitting.controller import Controller
from rummy_cli.sitting.events import Aside, Display, Refused, Said
from rummy_cli.sitting.farewell import check_saved, farewell
from rummy_cli.sitting.game_flow import play_game
from rummy_cli.sitting.live_game import LiveGame
from rummy_cli.sitting.policy import LEADING_AWAY, Policy
from rummy_cli.sitting.waits import Awaited, Reply, Steps, Wait
from rummy_cli.storage.autosave import Autosave
from rummy_cli.support.errors import IllegalMoveError, RummyError, SetupError, UnreadableMoveError
from rummy_cli.support.wording import as_object, as_subject, conjugated, counted, possessive
from rummy_cli.transcript.continuation import round_entries
from rummy_cli.transcript.reader import read_hand_left

_WELCOME = [
    "Type each move as it happens. Yours: d 9h or t, any melds, then x ks.",
    "The others': d or t, then what they lay and discard. undo takes an entry back.",
    "If you miss a move, or only keep score, type end and who went out.",
]
_HELP = [
    "The deal     your cards, then the upcard; dealer Ann names another dealer",
    "Your turn    d and the card you drew, or t; m 7s 7h 7c; l 8h; then x Kd",
    "Their turn   d alone, or t; m and l with what they lay; x and their discard",
    "The score    the cards that each has left, or only their points",
    "A missed move  end Ann, or end 2 rummy, says who went out, at any point",
    "A slip       undo takes back the last entry, whatever it was; amend 3 rescores round 3",
]
_NEED_NO_DEAL = ("help", "quit", "rules", "undo", "stats", "games", "settings", *Display)
_LAST_CHANCE = "Finish, undo the last entry, or amend a round, as in amend 2? [finish]"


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
        command = command_in(answer := read_command((yield last_chance)))
        try:
            if command and command.name == "undo":
                yield Said([f"Taken back: {policy.undo()}."])
            elif answer.verb == "amend":
                policy.take_entry(answer)
            else:
                break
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
        **dict.fromkeys(LEADING_AWAY, "type quit to leave these notes first"),
    }
    deals_cards = may_have_tutor = False

    def __init__(self, game: LiveGame) -> None:
        super().__init__(game)
        self._state, self._seat = game.state, game.first_seat
        self._hand: Cards = 0  # The hand of a deal whose upcard is still to be typed.
        self._dealer: int | None = None  # The seat named with `dealer N` for the coming deal.
        self._amended: Round | None = None  # An earlier round whose hands are being typed again.

    def is_over(self) -> bool:
        return self._amended is None and super().is_over()

    def own_help(self) -> list[str]:
        return _HELP

    def guidance(self) -> list[str]:
        return [] if self.game.is_in_play() and not self._amended else [self._question()]

    def wait_for(self, seat: int) -> Wait:
        if self.game.is_turn_of(seat) and self.game.table.has_drawn and not self._amended:
            return super().wait_for(seat)
        return Wait(Awaited.ENTRY, seat, cues=[self._question()])

    def take_entry(self, typed: TypedCommand) -> bool:
        """Enter a deal, another player's move, the person's own draw, or how a round ended.

        Return False for any other text, which is then run as an ordinary command.
        """
        game, found, (text, word, rest) = self.game, command_in(typed), typed
        name = found.name if found else ""
        if found and name not in VERBS:
            self._check_time_for(name)
            return False
        if self._amended is not None:
            self._amend_with(self._amended, text)
        elif word in ("end", "amend"):
            (self._declare_out if word == "end" else self._begin_amending)(rest)
        elif self._state.needs_deal():
            self._enter_deal(text, is_move=found is not None)
        elif not game.is_in_play():
            self._state.reveal(*self._read_left(game.round, text))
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
        if self._amended is not None:
            name, number = (
                names[self._amended.unrevealed_seats()[0]],
                self._amended.table.start.number,
            )
            return (
                f"Round {number}: type the cards that {as_object(name)} had left, or their points."
            )
        if self._state.needs_deal():
            if self._hand:
                return "Type the upcard."
            dealer = names[self._next_dealer()]
            return f"Type your {self._state.hand_size} cards. Dealer: {dealer} (or type dealer N)."
        if not game.is_in_play():
            name = names[game.round.unrevealed_seats()[0]]
            holder = f"{as_object(name)} {conjugated(name, 'have')}"
            return f"Type the cards that {holder} left, or only their points."
        if game.is_turn_of(self._seat):
            return "Your turn: d and the card that you drew, or t"
        table = game.table
        todo = "m or l with what they lay, x with their discard" if table.has_drawn else "d or t"
        return f"{possessive(names[table.turn], starts_sentence=True)} turn: {todo}"

    def _check_time_for(self, command: str) -> None:
        """Refuse a command that needs a deal, or the person's own turn, when there is none."""
        if not self._state.rounds and command not in _NEED_NO_DEAL:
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

    def _enter_deal(self, text: str, is_move: bool) -> None:
        """Enter the dealer, the person's hand or the upcard. The upcard starts the round."""
        players = len(self._state.players)
        if found := re.fullmatch(r"dealer:? ?(.*)", plain(text)):
            self._dealer = read_seat(found[1], self.game.names)
            return
        if is_move:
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

    def _declare_out(self, words: str) -> None:
        """Enter `end SEAT [rummy]`. If no deal has been typed, the round has only its score."""
        state, who = self._state, words.removesuffix(" rummy")
        if not who:
            raise UnreadableMoveError("who went out? For example: end 2, or end 2 rummy")
        seat, trial = read_seat(who, self.game.names), state.copy()
        for each in trial, state:  # A refusal must leave no blank round behind.
            if each.needs_deal():
                each.start_round(blank_deal(self._next_dealer(), len(state.players)))
            each.rounds[-1].declare_out(seat, is_rummy=who != words)
        self._hand, self._dealer = 0, None
        self.game.autosave.rewrite_from(len(state.rounds) - 1, state)

    def _begin_amending(self, word: str) -> None:
        """Enter `amend ROUND`, after which that round's hands are asked for again."""
        scored = {str(each.table.start.number): each for each in self._state.rounds if each.outcome}
        played = scored.get(word.removeprefix("round "))
        if played is None:
            choice = f"name a round from 1 to {len(scored)}" if scored else "no round is scored yet"
            raise IllegalMoveError(f"amend which? {choice.capitalize()}")
        if self.game.autosave.is_typed(played.table.start.number - 1, len(played.table.moves) + 1):
            raise IllegalMoveError("that round was typed into the file: change it there")
        amended = played.without_hands_left()
        if not amended.unrevealed_seats():
            raise IllegalMoveError("nobody's hand was typed for that round, as its moves tell all")
        self._amended = amended

    def _amend_with(self, amended: Round, text: str) -> None:
        """Enter one hand of the round that is being amended. The last one changes the game."""
        amended = amended.copy()
        amended.reveal(*self._read_left(amended, text))
        if amended.outcome is not None:
            self._state.amend(amended)
            self.game.autosave.rewrite_from(amended.table.start.number - 1, self._state)
            self.game.note_rescored()
        self._amended = None if amended.outcome else amended

    def _read_left(self, played: Round, text: str) -> tuple[int, Cards, int]:
        """Read a hand that was left, as `Round.reveal` takes it. `Ann: 14` says whose it is."""
        who, _, hand = plain(text).removeprefix("left").rpartition(":")
        seat = read_seat(who, self.game.names) if who.strip() else played.unrevealed_seats()[0]
        return seat, *read_hand_left(hand)

    def _take_back(self) -> str:
        """Remove the last entry from the game, and return it in words."""
        state = self._state
        if self._amended is not None:
            self._amended = None
            return "amend"
        if self._hand:
            self._hand = 0
            return "your cards"
        if not state.rounds:
            raise IllegalMoveError("nothing to undo")
        last = self.game.round
        moves, hands_left = last.moves(), list((last.points_left or {}).items())
        if self.game.autosave.is_typed(len(state.rounds) - 1, len(round_entries(last)) - 1):
            raise IllegalMoveError("that entry was typed into the file: change it there")
        if hands_left:
            last.points_left = dict(hands_left[:-1])
            state.cut(len(state.rounds) - 1, len(moves))  # The round is played again without it.
            return f"what {as_subject(self.game.names[hands_left[-1][0]])} had left"
        if last.declared is not None:
            last.declared = None
            state.cut(len(state.rounds) - 1, len(moves))
            if not last.table.start.upcard:
                state.rounds.pop()
            if state.rounds:
                self.game.autosave.rewrite_from(len(state.rounds) - 1, state)
            return "end"
        if moves:
            self.game.rewind(len(moves) - 1)
            return marked(str(moves[-1]))
        state.rounds.pop()
        self._hand, self._dealer = last.hands()[self._seat], last.table.start.dealer
        return "the upcard"
