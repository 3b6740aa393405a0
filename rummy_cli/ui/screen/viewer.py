"""The viewer, which shows a finished or saved game one position at a time.

Its two kinds are in `replay_viewer.py` and `review_viewer.py`.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial

from rummy_cli.coach.coach import Coach
from rummy_cli.engine.moves import DRAW, TAKE
from rummy_cli.engine.round import ALL_SEATS, Round
from rummy_cli.notation.parser import TypedCommand, read_command
from rummy_cli.sitting.announcements import game_result, restock_news
from rummy_cli.sitting.events import Scene
from rummy_cli.sitting.hand_order import sorted_hand
from rummy_cli.support.errors import RummyError
from rummy_cli.transcript.positions import Place
from rummy_cli.transcript.reader import Transcript
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.drawing.styled_text import Line, Target, paragraphs, wrapped
from rummy_cli.ui.screen.full_screen import FullScreen
from rummy_cli.ui.screen.keys import ANY_KEY, Key, help_lines, legend
from rummy_cli.ui.screen.layout import MORE, Captions, draw_pause, draw_play


class Viewer(ABC):
    """A pane that steps through a game's positions, and asks the coach about them."""

    def __init__(self, transcript: Transcript, screen: FullScreen, console: Console) -> None:
        self._transcript, self._game = transcript, transcript.game
        self._coach = Coach(self._game)
        self._screen, self._console = screen, console
        self._place = Place(0, 0)
        self._seat: int | None = None  # The seat whose view is shown. None shows every hand.
        self._message: list[str] = []
        # The places that each size of step stops at, in order.
        self._moves: list[Place] = []
        self._turns: list[Place] = []
        self._rounds: list[Place] = []
        for index, played in enumerate(self._game.rounds):
            kinds = [move.kind for move in played.table.moves]
            places = [Place(index, count) for count in range(len(kinds) + 1)]
            self._moves += places
            self._turns += [at for at in places[:-1] if kinds[at.move_count] in (DRAW, TAKE)]
            self._turns.append(places[-1])
            self._rounds.append(places[0])
        self._rounds.append(self._moves[-1])

    @abstractmethod
    def _own_keys(self) -> list[Key]:
        """Return the keys that this kind of viewer adds, the one that leaves among them."""

    @abstractmethod
    def _status(self) -> str:
        """Return the line under the table that says where in the game this is."""

    def _instruction(self) -> list[str]:
        """Say what the person might do next, if anything."""
        return []

    def _seat_in_view(self, position: Round) -> int | None:
        """Return the seat whose view of the position is shown, or None if every hand is."""
        return self._seat

    def _before_action(self) -> None:
        """Prepare for a key's action, by clearing the last message."""
        self._message = []

    def active_keys(self) -> list[Key]:
        def steps(names: str, stops: list[Place], help: str, legend: str = "") -> list[Key]:
            back, forth = names.split("/")
            return [
                Key(back, partial(self._step_back, stops), help, legend),
                Key(forth, partial(self._step_forward, stops), help, legend),
            ]

        keys = [
            *steps("left/right", self._moves, "step by a move", "move"),
            *steps("up/down", self._turns, "step by a turn"),
            *steps("pageup [/pagedown ]", self._rounds, "step by a round"),
            *steps("home/end", [self._moves[0], self._moves[-1]], "jump to the start or the end"),
            Key(
                "h",
                partial(self._ask_coach, read_command("hint")),
                "the coach's hint for the mover",
            ),
            Key("w", partial(self._ask_coach, read_command("hint all")), "weigh every play"),
            Key("o", partial(self._ask_coach, read_command("odds")), "the mover's odds"),
            Key(":", self._ask_for_play, "try a play, such as 9c, take or meld; 9c"),
            *self._own_keys(),
            Key(ANY_KEY, lambda: None),
        ]
        return [
            *(key._replace(action=partial(self._do_key_action, key.action)) for key in keys),
            Key("tab", self._show_whole_message, "read a message that is cut short"),
            Key("?", self._show_help, "this list", "help"),
        ]

    def draw(self, keys: list[Key], width: int, height: int) -> list[Line]:
        position, console = self._position(), self._console
        scene = self._scene(position)
        controls = paragraphs([self._status()], width, "faint") + legend(keys, width)
        message = self._message
        for restock in position.table.restocks:
            if restock.move_number == self._place.move_count:
                message = [restock_news(restock), *message]
        if self._place == self._moves[-1]:
            message = [game_result(self._game), *message]
        if position.outcome is None:
            return draw_play(
                scene, Captions(self._instruction(), message), controls, console, width, height
            )
        footer = wrapped(message, width, "bold") + controls
        return draw_pause(scene, position, footer, console, width, height)

    def on_gesture(self, down: Target | None, up: Target | None) -> None:
        if down == up == MORE:
            self._show_whole_message()

    def _do_key_action(self, action: Callable[[], object]) -> None:
        self._before_action()
        action()

    def _show_help(self) -> None:
        self._screen.show_texts(help_lines(self.active_keys()))

    def _show_whole_message(self) -> None:
        if self._message:
            self._screen.show_texts(self._message)

    def _position(self) -> Round:
        """Return the round as it stood at the present place."""
        return self._game.rounds[self._place.round_index].rewound(self._place.move_count)

    def _scene(self, position: Round) -> Scene:
        """Return the position as the chosen seat sees it, or as the mover does with hands open."""
        only = self._seat_in_view(position)
        seat = position.table.turn if only is None else only
        if only is None and seat in position.unknown_seats():
            seat = min(self._game.known_seats(), default=0)
        view = position.views[seat]
        return Scene(
            view,
            self._game.names(),
            sorted_hand(view.hand_bits, self._game.rules),
            position.totals(),
            open_hands=position.hands() if only is None else None,
            story=position.events(ALL_SEATS if only is None else (only,)),
        )

    def _step_forward(self, stops: list[Place]) -> bool:
        """Go to the next of the stops. Return False if there is none."""
        index = bisect_right(stops, self._place)
        if index < len(stops):
            self._place = stops[index]
        return index < len(stops)

    def _step_back(self, stops: list[Place]) -> None:
        """Go to the last of the stops before the present place, if there is one."""
        self._place = stops[max(0, bisect_left(stops, self._place) - 1)]

    def _ask_for_play(self) -> None:
        """Open a line on which to type a play, for the coach to judge."""
        self._screen.ask_for_text(self._weigh_typed)

    def _weigh_typed(self, text: str) -> None:
        """Ask the coach about a play that was typed, or pass on a typed question."""
        typed = read_command(text)
        is_question = typed.verb in ("hint", "odds")
        if text.strip():
            self._ask_coach(typed if is_question else read_command(f"hint {text}"))

    def _ask_coach(self, question: TypedCommand) -> None:
        """Show the coach's answer to a question about the mover's position."""
        position = self._position()
        mover = position.table.turn
        if mover in position.unknown_seats() or self._seat_in_view(position) not in (None, mover):
            self._message = ["The coach advises the player to move, whose hand is not shown here."]
            return
        try:
            with self._screen.slow_work() as on_progress:
                from rummy_cli.coach.answers import answer  # It loads numpy.

                lines = answer(position.mover_view(), self._coach, question, on_progress)
        except RummyError as error:
            lines = [str(error)]
        except KeyboardInterrupt:
            lines = ["stopped"]
        self._message = self._screen.page_if_long(lines)
