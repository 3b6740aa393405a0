"""The viewer, which shows a finished or saved game one position at a time.

`ReplayViewer` is `rummy replay`. `ReviewViewer` is `review` in key mode.
"""

import asyncio
from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Coroutine
from functools import partial
from typing import NamedTuple

from rummy_cli.coach.for_points import view_to_judge
from rummy_cli.coach.told import Told
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.moves import DRAW, TAKE
from rummy_cli.engine.round import ALL_SEATS, Round
from rummy_cli.notation.parser import split_verb
from rummy_cli.sitting.announcements import game_result
from rummy_cli.sitting.events import Reviewed, Scene
from rummy_cli.sitting.hand_order import sorted_hand
from rummy_cli.sitting.new_games import taken_over
from rummy_cli.support.errors import RummyError
from rummy_cli.support.interrupts import ctrl_c_held_back
from rummy_cli.support.wording import as_object
from rummy_cli.transcript.reader import Transcript
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.drawing.styled_text import Line, Target, paragraphs, wrapped
from rummy_cli.ui.screen.full_screen import FullScreen
from rummy_cli.ui.screen.keys import ANY_KEY, Key, help_lines, legend
from rummy_cli.ui.screen.layout import MORE, Captions, draw_pause, draw_play

_AUTOPLAY_SECONDS = 0.6
_ASKING = "A mistake comes next. Press Enter to type your own play, or M to be told."
_TRIED = "Press Enter to try another, or M to see what was played."


class Place(NamedTuple):
    """A position in a game: its round, and how many of that round's moves have been made."""

    round_index: int
    move_count: int


class Viewer(ABC):
    """A pane that steps through a game's positions, and asks the coach about them."""

    def __init__(self, transcript: Transcript, screen: FullScreen, console: Console) -> None:
        self._transcript, self._game = transcript, transcript.game
        self._told_by_coach = Told()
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

    def _call(self) -> list[str]:
        """Say what the person might do next, if anything."""
        return []

    def _seat_in_view(self, position: Round) -> int | None:
        """Return the seat whose view of the position is shown, or None if every hand is."""
        return self._seat

    def _before_action(self) -> None:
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
            Key("h", partial(self._ask_coach, "hint"), "the coach's hint for the mover"),
            Key("w", partial(self._ask_coach, "hint all"), "weigh every play"),
            Key("o", partial(self._ask_coach, "odds"), "the mover's odds"),
            Key(":", self._ask_for_play, "try a play, such as 9c, take or meld; 9c"),
            *self._own_keys(),
            Key(ANY_KEY, lambda: None),
        ]
        return [
            *(key._replace(action=partial(self._act, key.action)) for key in keys),
            Key("tab", self._show_whole_message, "read a message that is cut short"),
            Key(
                "?",
                lambda: self._screen.show_texts(help_lines(self.active_keys())),
                "this list",
                "help",
            ),
        ]

    def draw(self, keys: list[Key], width: int, height: int) -> list[Line]:
        position, console = self._position(), self._console
        scene = self._scene(position)
        controls = paragraphs([self._status()], width, "faint") + legend(keys, width)
        message = self._message
        if self._place == self._moves[-1]:
            message = [game_result(self._game), *message]
        if position.outcome is None:
            return draw_play(
                scene, Captions(self._call(), message), controls, console, width, height
            )
        footer = wrapped(message, width, "bold") + controls
        return draw_pause(scene, position, footer, console, width, height)

    def on_gesture(self, down: Target | None, up: Target | None) -> None:
        if down == up == MORE:
            self._show_whole_message()

    def _act(self, action: Callable[[], object]) -> None:
        self._before_action()
        action()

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
            seat = self._game.known_seats()[0]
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
        self._place = stops[max(0, bisect_left(stops, self._place) - 1)]

    def _ask_for_play(self) -> None:
        self._screen.ask_for_text(self._weigh_typed)

    def _weigh_typed(self, text: str) -> None:
        """Ask the coach about a play that was typed, or pass on a typed question."""
        is_question = split_verb(text)[0] in ("hint", "odds")
        if text.strip():
            self._ask_coach(text if is_question else f"hint {text}")

    def _ask_coach(self, question: str) -> None:
        """Show the coach's answer to a question about the mover's position."""
        position = self._position()
        mover = position.table.turn
        if mover in position.unknown_seats() or self._seat_in_view(position) not in (None, mover):
            self._message = ["The coach advises the player to move, whose hand is not shown here."]
            return
        view = view_to_judge(self._game, position.mover_view())
        try:
            with self._screen.changing_scene() as on_progress:
                with ctrl_c_held_back():
                    from rummy_cli.coach.answers import answer  # It loads numpy.
                lines = answer(view, self._game.names(), question, on_progress, self._told_by_coach)
        except RummyError as error:
            lines = [str(error)]
        except KeyboardInterrupt:
            lines = ["stopped"]
        self._message = self._screen.page_if_long(lines)


class ReplayViewer(Viewer):
    """The viewer of a saved game, which can also play it by itself and look for its mistakes."""

    def __init__(self, transcript: Transcript, console: Console) -> None:
        super().__init__(transcript, FullScreen(console), console)
        self._screen.pane = self
        self._untold: dict[Place, list[str]] = {}  # The mistake found, until it is told.
        self._task: asyncio.Task[None] | None = None  # Autoplay, or the search for a mistake.
        self._was_busy = False  # Whether the latest key stopped that task.
        self._taken_over: GameLoop | None = None

    def run(self) -> GameLoop | None:
        """Show the game until the person leaves. Return a new game if they chose to play on."""
        self._screen.run()
        return self._taken_over

    def _own_keys(self) -> list[Key]:
        mistake = "jump to the next mistake; again to be told"
        return [
            *([Key("enter", self._ask_for_play)] if self._is_asking() else []),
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

    def _call(self) -> list[str]:
        return [_TRIED if self._message else _ASKING] if self._is_asking() else []

    def _seat_in_view(self, position: Round) -> int | None:
        """Return the chosen seat, but at a mistake that is yet to be told, its player's."""
        return position.table.turn if self._is_asking() else self._seat

    def _before_action(self) -> None:
        self._was_busy = self._task is not None and self._task.cancel()
        super()._before_action()

    def _is_asking(self) -> bool:
        """Whether the viewer is at a mistake, and lets the person try before it tells."""
        return self._place in self._untold

    def _toggle_autoplay(self) -> None:
        if not self._was_busy:
            self._start(self._autoplay())

    def _look_for_mistake(self) -> None:
        """Tell the mistake that is being asked about, or else start looking for the next one."""
        if self._is_asking():
            self._message, self._untold = self._untold[self._place], {}
        else:
            self._start(self._find_mistake())

    def _next_view(self) -> None:
        """Show the next seat's view, or after the last seat every hand."""
        seats = self._game.known_seats()
        self._seat = next((seat for seat in seats if self._seat is None or seat > self._seat), None)

    def _leave_to_play(self) -> None:
        if self._game.winner is not None and self._place == self._moves[-1]:
            self._message = ["The game is over here: step back first."]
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
            if place > self._place and decision.seat in seats:
                self._message = [f"Looking for a mistake in round {place.round_index + 1}..."]
                self._screen.app.invalidate()
                await asyncio.sleep(0.001)
                finding = examine(decision, self._game.names())
                if finding.mistake is not None:
                    told = explain(finding, self._game.names())
                    self._place, self._message, self._untold = place, [], {place: told}
                    break
        else:
            self._message = ["No clear mistake after this point."]
        self._screen.app.invalidate()


class ReviewViewer(Viewer):
    """The viewer of a game that has just been reviewed, which steps from mistake to mistake."""

    def __init__(
        self, reviewed: Reviewed, screen: FullScreen, console: Console, leave: Callable[[], None]
    ) -> None:
        from rummy_cli.coach.decisions import studied_seats

        super().__init__(reviewed.transcript, screen, console)
        self._review, self._leave = reviewed.review, leave
        seats = studied_seats(self._game)
        self._seat = seats[0]
        self._mistakes = {
            Place(each.decision.round_index, each.decision.move_index): each
            for each in self._review.findings
            if each.mistake and each.decision.seat in seats
        }
        if self._mistakes:
            self._show_mistake(min(self._mistakes))
        else:
            self._message = ["The coach found no mistake. S shows the summary."]

    def _own_keys(self) -> list[Key]:
        stepping = "the next mistake; the one before"
        return [
            Key("m enter space", self._next_mistake, stepping, "next mistake"),
            Key("b", self._previous_mistake, stepping, "previous"),
            Key("s", self._show_summary, "the summary, with habits and luck", "summary"),
            Key("q escape c-c c-d", self._leave, "go back to the score sheet", "back"),
        ]

    def _status(self) -> str:
        where = f"Round {self._place.round_index + 1}"
        if self._place not in self._mistakes:
            return f"{where}, move {self._place.move_count}"
        number = list(self._mistakes).index(self._place) + 1
        turn = self._mistakes[self._place].decision.turn_number
        return f"Mistake {number} of {len(self._mistakes)}. {where}, turn {turn}"

    def _ask_coach(self, question: str) -> None:
        """Answer as any viewer does, but refuse rollouts, which take every core."""
        if split_verb(question) == ("hint", "deep"):
            self._message = ["hint deep is for a game in play, or for rummy replay."]
        else:
            super()._ask_coach(question)

    def _next_mistake(self) -> None:
        """Show the next mistake, or after the last one the summary."""
        if later := [place for place in self._mistakes if place > self._place]:
            self._show_mistake(later[0])
        else:
            self._message = ["There is no later mistake. Q goes back."]
            self._show_summary()

    def _previous_mistake(self) -> None:
        earlier = [place for place in self._mistakes if place < self._place]
        if self._mistakes:
            self._show_mistake(max(earlier, default=min(self._mistakes)))

    def _show_mistake(self, place: Place) -> None:
        from rummy_cli.coach.review import explain

        finding = self._mistakes[place]
        self._place, self._seat = place, finding.decision.seat
        self._message = explain(finding, self._game.names())

    def _show_summary(self) -> None:
        from rummy_cli.ui.reports.review import review_summary

        self._screen.show_page(lambda width: review_summary(self._game, self._review, width))
