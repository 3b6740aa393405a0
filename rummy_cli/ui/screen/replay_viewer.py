"""The viewer of `rummy replay`."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import NamedTuple

from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.round import Round
from rummy_cli.notation.parser import TypedCommand
from rummy_cli.sitting.new_games import taken_over
from rummy_cli.support.errors import RummyError
from rummy_cli.support.wording import as_object
from rummy_cli.transcript.positions import Place
from rummy_cli.transcript.reader import Transcript
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.screen.full_screen import FullScreen
from rummy_cli.ui.screen.keys import ANY_KEY, Key
from rummy_cli.ui.screen.viewer import Viewer

_AUTOPLAY_SECONDS = 0.6
_ASKING = "A mistake comes next. Press Enter to type your own play, or M to be told."
_TRIED = "Press Enter to try another, or M to see what was played."


class Secret(NamedTuple):
    """What keeps a game's last round to one seat's view, since that round is still being played."""

    seat: int
    cost: str  # What seeing more would do to the game.
    give_up: Callable[[], None]  # It marks the game as helped, or raises RummyError.


class ReplayViewer(Viewer):
    """The viewer of a saved game, which can also play it by itself and look for its mistakes."""

    def __init__(
        self, transcript: Transcript, console: Console, secret: Secret | None = None
    ) -> None:
        super().__init__(transcript, FullScreen(console), console)
        self._screen.pane = self
        self._secret = secret
        self._if_agreed: Callable[[], object] | None = None  # What waits for a yes to the cost.
        self._withheld: dict[Place, list[str]] = {}  # A found mistake's explanation, until M.
        self._task: asyncio.Task[None] | None = None  # Autoplay, or the search for a mistake.
        self._was_busy = False  # Whether the latest key stopped that task.
        self._taken_over: GameLoop | None = None

    def run(self, place: Place | None = None) -> GameLoop | None:
        """Show the game, from `place` if given. Return a new game if the person plays on."""
        self._place = place or self._place
        self._screen.run()
        return self._taken_over

    def active_keys(self) -> list[Key]:
        if self._if_agreed is None:
            return super().active_keys()
        no = partial(self._answer, False)
        return [
            Key("y", partial(self._answer, True), legend="yes"),
            Key("n", no, legend="no"),
            Key(ANY_KEY, no),
        ]

    def _is_secret_here(self) -> bool:
        """Whether the position on the screen is in the round that is still being played."""
        return self._secret is not None and self._place.round_index == len(self._game.rounds) - 1

    def _as_help(self, action: Callable[[], object]) -> None:
        """Ask whether to do something that would count as help in the game."""
        assert self._secret is not None
        self._message = [
            f"This round is still being played. With help, {self._secret.cost}. Go on?"
        ]
        self._if_agreed = action

    def _answer(self, agrees: bool) -> None:
        """Take the answer to that question. After a yes, nothing is secret any more."""
        action, self._if_agreed, self._message = self._if_agreed, None, []
        if agrees and action and self._secret:
            try:
                self._secret.give_up()
            except RummyError as error:
                self._message = [str(error)]
                return
            self._secret = None
            action()

    def _ask_coach(self, question: TypedCommand) -> None:
        if self._is_secret_here() and question.verb != "odds":
            self._as_help(partial(self._ask_coach, question))
        else:
            super()._ask_coach(question)

    def _own_keys(self) -> list[Key]:
        mistake = "jump to the next mistake; again to be told"
        return [
            *([Key("enter", self._ask_for_play)] if self._is_quizzing() else []),
            Key("space a", self._toggle_autoplay, "start or stop autoplay", "auto"),
            Key("v", self._next_view, "show all hands, or one seat's view", "view"),
            Key("m", self._look_for_mistake, mistake, "next mistake"),
            Key("p", self._leave_to_play, "play on as that seat, in a new game", "play"),
            Key("q escape c-c c-d", self._screen.close, "leave", "quit"),
        ]

    def _status(self) -> str:
        (index, count), only = self._place, self._seat_in_view(self._position())
        whose = (
            "all hands open"
            if only is None
            else f"as seen by {as_object(self._game.names()[only])}"
        )
        moves = len(self._transcript.move_lines[index])
        return f"Round {index + 1} of {len(self._game.rounds)}, move {count} of {moves}, {whose}"

    def _instruction(self) -> list[str]:
        return [_TRIED if self._message else _ASKING] if self._is_quizzing() else []

    def _seat_in_view(self, position: Round) -> int | None:
        """Return the chosen seat, but while the person is quizzed on a mistake, its player's."""
        if self._secret and self._is_secret_here():
            return self._secret.seat
        return position.table.turn if self._is_quizzing() else self._seat

    def _before_action(self) -> None:
        """Stop any autoplay or search, and clear the last message."""
        self._was_busy = self._task is not None and self._task.cancel()
        super()._before_action()

    def _is_quizzing(self) -> bool:
        """Whether the viewer is at a mistake, and lets the person try before it is explained."""
        return self._place in self._withheld

    def _toggle_autoplay(self) -> None:
        if not self._was_busy:
            self._start(self._autoplay())

    def _look_for_mistake(self) -> None:
        """Explain the mistake that the person is quizzed on, or else start looking for the next."""
        if self._is_quizzing():
            self._message, self._withheld = self._withheld[self._place], {}
        else:
            self._start(self._find_mistake())

    def _next_view(self) -> None:
        """Show the next seat's view, or after the last seat every hand."""
        if self._is_secret_here():
            self._as_help(partial(setattr, self, "_seat", None))
            return
        seats = self._game.known_seats()
        self._seat = next((seat for seat in seats if self._seat is None or seat > self._seat), None)

    def _leave_to_play(self) -> None:
        """Close the viewer to play on from this position as a new game, or say why not."""
        if self._game.winner is not None and self._place == self._moves[-1]:
            self._message = ["The game is over here: step back first."]
            return
        if self._secret:  # The new game would deal the same cards again.
            self._as_help(self._leave_to_play)
            return
        if self._game.has_unknown_hands():
            self._message = ["This game has hands that nobody saw, so it cannot be played on."]
            return
        people, seat = self._game.human_seats(), self._seat_in_view(self._position())
        seat = min(people, default=0) if seat is None else seat
        self._taken_over = taken_over(self._game, *self._place, seat)
        self._screen.close()

    def _start(self, work: Coroutine[None, None, None]) -> None:
        """Run the work in the background, until it ends or a key stops it."""
        self._task = self._screen.app.create_background_task(work)

    async def _autoplay(self) -> None:
        while self._step_forward(self._moves):
            self._screen.app.invalidate()
            await asyncio.sleep(_AUTOPLAY_SECONDS)

    async def _find_mistake(self) -> None:
        """Go to the next mistake. The search yields between decisions, so any key can stop it."""
        from rummy_cli.coach.decisions import decisions, studied_seats
        from rummy_cli.coach.review import examine, explain

        seats = studied_seats(self._game) if self._seat is None else [self._seat]
        for decision in decisions(self._transcript):
            place = Place(decision.round_index, decision.move_index)
            is_secret = self._secret and place.round_index == len(self._game.rounds) - 1
            if place > self._place and decision.seat in seats and not is_secret:
                self._message = [f"Looking for a mistake in round {place.round_index + 1}..."]
                self._screen.app.invalidate()
                await asyncio.sleep(0.001)
                finding = examine(decision, self._coach)
                if finding.mistake is not None:
                    told = explain(finding, self._game.names())
                    self._place, self._message, self._withheld = place, [], {place: told}
                    break
        else:
            self._message = ["No clear mistake after this point."]
        self._screen.app.invalidate()
