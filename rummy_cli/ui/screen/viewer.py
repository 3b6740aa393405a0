"""The replay viewer: a saved game, one position at a time."""

import asyncio
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Coroutine
from functools import partial
from typing import NamedTuple

from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.moves import DRAW, TAKE
from rummy_cli.engine.round import ALL_SEATS, Round
from rummy_cli.notation.parser import split_verb
from rummy_cli.sitting.announcements import game_result
from rummy_cli.sitting.events import Scene
from rummy_cli.sitting.hand_order import sorted_hand
from rummy_cli.sitting.new_games import taken_over
from rummy_cli.support.errors import RummyError
from rummy_cli.support.wording import as_object
from rummy_cli.transcript.reader import Transcript
from rummy_cli.ui.drawing.console import Console, usable_width
from rummy_cli.ui.drawing.frame import draw_table
from rummy_cli.ui.drawing.narration import score_sheet, tell_turns
from rummy_cli.ui.drawing.styled_text import Line, paragraphs
from rummy_cli.ui.screen.full_screen import FullScreen
from rummy_cli.ui.screen.keys import Key, help_lines, legend

_AUTOPLAY_SECONDS = 0.6
_ASKING = "A mistake comes next. Press Enter to type your own play, or M to be told."
_TRIED = "Press Enter to try another, or M to see what was played."


class Place(NamedTuple):
    round_index: int
    move_count: int


class Viewer:
    def __init__(self, transcript: Transcript, console: Console) -> None:
        self._transcript, self._game = transcript, transcript.game
        self._place = Place(0, 0)
        self._seat: int | None = None  # None shows every hand.
        self._message: list[str] = []
        self._untold: dict[Place, list[str]] = {}  # The mistake found, until it is told.
        self._task: asyncio.Task[None] | None = None
        self._taken_over: GameLoop | None = None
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
        self._was_busy = False
        self._keys = self._declare_keys()
        self._screen = FullScreen(console, self._draw, self._keys)

    def run(self) -> GameLoop | None:
        """Returns the new game, if the person chose to play on."""
        self._screen.run()
        return self._taken_over

    def _declare_keys(self) -> list[Key]:
        def back_and_forth(
            back: str, forth: str, stops: list[Place], help: str, legend: str
        ) -> list[Key]:
            return [
                Key(back, partial(self._back, stops), help, legend),
                Key(forth, partial(self._forward, stops), help, legend),
            ]

        ends = [self._moves[0], self._moves[-1]]
        keys = [
            *back_and_forth("left", "right", self._moves, "step by a move", "move"),
            *back_and_forth("up", "down", self._turns, "step by a turn", "turn"),
            *back_and_forth("pageup [", "pagedown ]", self._rounds, "step by a round", "round"),
            *back_and_forth("home", "end", ends, "jump to the start or the end", ""),
            Key("space a", self._toggle_autoplay, "start or stop autoplay", "autoplay"),
            Key("v", self._next_view, "show all hands, or one seat's view", "whose view"),
            Key(
                "m",
                self._look_for_mistake,
                "jump to the next mistake; again to be told",
                "next mistake",
            ),
            Key("h", partial(self._ask_coach, "hint"), "the coach's hint for the mover", "hint"),
            Key("w", partial(self._ask_coach, "hint all"), "weigh every play"),
            Key("o", partial(self._ask_coach, "odds"), "the mover's odds"),
            Key(":", self._ask_for_play, "try a play, such as 9c, take or meld; 9c"),
            Key("enter c-j", self._ask_for_play, is_active=self._is_asking),
            Key(
                "p", self._leave_to_play, "play on as that seat, in a new game", "play on from here"
            ),
            Key("?", lambda: self._screen.show_page(help_lines(self._keys)), "this list", "help"),
            Key("q escape", lambda: self._screen.close(), "leave", "quit"),
            Key("<any>", lambda: None),
        ]
        return [key._replace(action=partial(self._stop_and_do, key.action)) for key in keys]

    def _stop_and_do(self, action: Callable[[], object]) -> None:
        self._was_busy = self._task is not None and self._task.cancel()
        self._message = []
        action()

    def _toggle_autoplay(self) -> None:
        if not self._was_busy:
            self._start(self._autoplay())

    def _look_for_mistake(self) -> None:
        if self._is_asking():
            self._message, self._untold = self._untold[self._place], {}
        else:
            self._start(self._find_mistake())

    def _is_asking(self) -> bool:
        return self._place in self._untold

    def _position(self) -> Round:
        return self._game.rounds[self._place.round_index].rewound(self._place.move_count)

    def _seat_in_view(self, position: Round) -> int | None:
        """A mistake that is yet to be told is shown as its player saw it."""
        return position.table.turn if self._is_asking() else self._seat

    def _ask_for_play(self) -> None:
        self._screen.ask_for_text(self._weigh_typed)

    def _weigh_typed(self, text: str) -> None:
        is_question = split_verb(text)[0] in ("hint", "odds")
        if text.strip():
            self._ask_coach(text if is_question else f"hint {text}")

    def _ask_coach(self, question: str) -> None:
        from rummy_cli.coach.answers import answer

        position = self._position()
        mover = position.table.turn
        if mover in position.unknown_seats() or self._seat_in_view(position) not in (None, mover):
            self._message = ["The coach advises the player to move, whose hand is not shown here."]
            return
        try:
            with self._screen.changing_scene() as progress:
                lines = answer(position.mover_view(), self._game.names(), question, progress)
        except RummyError as error:
            lines = [str(error)]
        self._message = self._screen.page_if_long(lines)

    def _draw(self, width: int, height: int) -> list[Line]:
        (index, count), width = self._place, usable_width(width + 1)
        position = self._position()
        only = self._seat_in_view(position)
        seat = position.table.turn if only is None else only
        if only is None and seat in position.unknown_seats():
            seat = self._game.known_seats()[0]
        names, view = self._game.names(), position.views[seat]
        hand = sorted_hand(view.hand_bits, self._game.rules)
        open_hands = position.hands() if only is None else None
        scene = Scene(view, names, hand, position.totals(), open_hands)
        start = self._turns[max(0, bisect_left(self._turns, self._place) - 1)].move_count
        shown = ALL_SEATS if only is None else (only,)
        story = tell_turns(names, position.events(shown)[start:], width)
        if position.outcome is not None:
            story += score_sheet(names, position, width)
        ending = [game_result(self._game)] if self._place == self._moves[-1] else []
        story += paragraphs(ending + self._message, width, "bold")
        if self._is_asking():
            story += paragraphs([_TRIED if self._message else _ASKING], width, "note")
        whose = "all hands open" if only is None else f"as seen by {as_object(names[seat])}"
        moves = len(self._transcript.move_lines[index])
        status = f"Round {index + 1} of {len(self._game.rounds)}, move {count} of {moves}, {whose}"
        footer = paragraphs([status], width, "faint") + legend(self._keys, width)
        lines = draw_table(scene, width) + story
        if position.outcome is not None and len(lines) + len(footer) > height:
            lines = story  # The score sheet has every hand too.
        return [*lines, *[[] for _ in range(height - len(lines) - len(footer))], *footer]

    def _forward(self, stops: list[Place]) -> bool:
        index = bisect_right(stops, self._place)
        if index < len(stops):
            self._place = stops[index]
        return index < len(stops)

    def _back(self, stops: list[Place]) -> None:
        self._place = stops[max(0, bisect_left(stops, self._place) - 1)]

    def _next_view(self) -> None:
        later = (
            seat for seat in self._game.known_seats() if self._seat is None or seat > self._seat
        )
        self._seat = next(later, None)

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
        self._task = self._screen.app.create_background_task(work)

    async def _autoplay(self) -> None:
        while self._forward(self._moves):
            self._screen.app.invalidate()
            await asyncio.sleep(_AUTOPLAY_SECONDS)

    async def _find_mistake(self) -> None:
        """The search yields between decisions, so any key can stop it."""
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
