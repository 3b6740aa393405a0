"""Policies, which decide what a game allows, what is said at it, and where its cards come from."""

from collections import Counter
from collections.abc import Iterator
from typing import ClassVar

from rummy_cli.coach.grades import STRICTNESS
from rummy_cli.engine.bitset import card_rank, has_several
from rummy_cli.engine.laying import cards_to_go_out
from rummy_cli.engine.legality import legal_moves
from rummy_cli.engine.moves import DISCARD, Move
from rummy_cli.notation.marks import marked_cards, marked_play
from rummy_cli.notation.parser import TypedCommand
from rummy_cli.sitting.announcements import NO_PASSING, game_result
from rummy_cli.sitting.events import Dealt, Event, GameEnded, Moved, RoundEnded, Said, Shown
from rummy_cli.sitting.live_game import LiveGame
from rummy_cli.sitting.waits import Awaited, Wait
from rummy_cli.transcript.tags import is_finished

LEADING_AWAY = ("resume", "daily", "practice", "learn")  # The commands that set a game aside.
_MOST_STOPS_A_ROUND = 3  # How often the tutor stops one person in one round.


class Policy:
    """Decides what a game allows and says. This base class is the ordinary game.

    The tutor, the lesson, a puzzle and real cards are its subclasses.
    """

    # The commands that have no use in this kind of game, each with the reason that is given.
    barred: ClassVar[dict[str, str]] = {"skip": NO_PASSING}
    deals_cards = True  # Whether the program deals, rather than being told of real cards.
    confirms_discard_of_layable_card = True
    may_have_tutor = True  # Whether a tutor who is asked for joins this game, and not the next.
    may_object = False  # Whether `objection` is asked before each of a person's moves.

    def __init__(self, game: LiveGame) -> None:
        self.game = game

    def is_over(self) -> bool:
        """Whether there is nothing more to play."""
        return is_finished(self.game.state)

    def is_silent(self) -> bool:
        """Whether to announce neither the latest moves nor a round's end, as after a puzzle."""
        return False

    def take_entry(self, typed: TypedCommand) -> bool:
        """Handle a line that only this policy understands, such as a deal of real cards.

        Return True if it was handled, or False to have it run as an ordinary command.
        """
        return False

    def objection(self, seat: int, moves: list[Move]) -> list[str]:
        """Return a warning against these moves, for the person to confirm them, or [] if none."""
        return []

    def accept_move(self, move: Move) -> None:
        """Make a person's move, or raise IllegalMoveError if it is not allowed."""
        self.game.make_move(move)

    def undo(self) -> str:
        """Take back what `undo` takes back in this kind of game, and return it in words."""
        return marked_play(self.game.undo())

    def give_up(self) -> None:
        """End a puzzle without an answer. Every other policy bars the command that does this."""

    def own_hint(self) -> str | None:
        """Return what `hint` says in place of asking the coach, if anything."""
        return None

    def own_help(self) -> list[str]:
        """Return what `help` says in place of its lines on the moves, if anything."""
        return []

    def guidance(self) -> list[str]:
        """Return what to say under the table."""
        return []

    def after_round(self) -> list[str]:
        """Return what to say under the score sheet."""
        return []

    def wait_for(self, seat: int) -> Wait:
        """Return the prompt for this seat's next command, with its cues on what to type."""
        return Wait(Awaited.MOVE, seat, cues=self._cues(seat))

    def show_table(self, seat: int, in_full: bool = False) -> Iterator[Event]:
        """Yield the seat's table with its guidance, or between rounds only the guidance."""
        self.game.note_shown(seat)
        if self.game.is_in_play():
            scene = self.game.scene(seat)
            yield Shown(scene, in_full, self.guidance(), self.game.shares_screen, seat=seat)
        else:
            yield Said(self.guidance(), "note", seat=seat)

    def current_state(self, seat: int) -> Iterator[Event]:
        """Yield the events that bring an empty screen up to date for one seat."""
        game, is_hidden = self.game, self.game.is_hand_hidden(seat)
        yield Dealt()
        if game.state.rounds:
            scene = game.scene(seat, hides_hand=is_hidden)
            yield Moved(scene, scene.recent, by_bot=False)
            if game.round.outcome is not None:
                yield RoundEnded(scene, game.round.laid_open())
        if is_finished(game.state):
            yield GameEnded(game_result(game.state))
        elif not is_hidden:
            yield from self.show_table(seat, in_full=True)

    def _cues(self, seat: int) -> list[str]:
        """Return short reminders of what to type next, such as "d: draw", the most useful first."""
        view = self.game.view(seat)
        if not view.has_drawn:
            return ["d: draw from the stock", f"t: take {marked_cards(view.table.top)}", "help"]
        if not has_several(view.hand_bits):
            return [f"Type {marked_cards(view.hand_bits)} to discard it and go out"]
        return self._cues_after_draw(seat)

    def _cues_after_draw(self, seat: int) -> list[str]:
        """Return the reminders for laying and discarding, with a high unmelded card as example."""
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
    """The policy under which the coach warns before a clear mistake. The game becomes assisted."""

    may_object = True

    def __init__(self, game: LiveGame, strictness: str = "usual") -> None:
        super().__init__(game)
        game.note_assistance()
        self._least_grade = STRICTNESS[strictness]
        self._stops: Counter[tuple[int, int]] = Counter()  # By round and seat.

    def objection(self, seat: int, moves: list[Move]) -> list[str]:
        """Return the coach's warning if these moves are a mistake, or else [].

        A person gets only a few warnings a round, but always one for missing a chance to go out.
        """
        from rummy_cli.coach.advice import objection  # It loads numpy.

        found = objection(self.game.view(seat).copy(), self.game.coach, moves, self._least_grade)
        if found is None:
            return []
        lines = found.lines
        if found.misses_the_way_out:
            return lines
        key = (self.game.view(seat).round_number, seat)
        self._stops[key] += 1
        if self._stops[key] == _MOST_STOPS_A_ROUND:
            return [*lines, "That is the tutor's last word this round, unless you miss going out."]
        return lines if self._stops[key] < _MOST_STOPS_A_ROUND else []

    def _cues_after_draw(self, seat: int) -> list[str]:
        """Return cues with no example of a discard, since the tutor might object to that one."""
        return ["Type a card to discard it", "hint: what to lay or keep", "help"]


class Exercise(Policy):
    """The base of the lesson's and a puzzle's policies, under which nothing is saved or counted."""

    barred: ClassVar[dict[str, str]] = {
        "new": "to play a whole game, type quit to leave this exercise",
        "takeback": "this is only an exercise, so there is no game to go back in",
        "resign": "this is only an exercise, so there is no game to lose",
        "save": "this is only an exercise, so there is no game to save",
        **dict.fromkeys(
            (*LEADING_AWAY, "stats", "games", "settings"), "type quit to leave this exercise first"
        ),
    }
    confirms_discard_of_layable_card = False  # The question would give the answer away.
