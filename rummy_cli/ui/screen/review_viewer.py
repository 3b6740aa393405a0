"""The viewer of `review` in key mode."""

from collections.abc import Callable

from rummy_cli.notation.parser import TypedCommand
from rummy_cli.sitting.events import Reviewed
from rummy_cli.transcript.positions import Place
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.screen.full_screen import FullScreen
from rummy_cli.ui.screen.keys import Key
from rummy_cli.ui.screen.viewer import Viewer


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

    def _ask_coach(self, question: TypedCommand) -> None:
        """Show the coach's answer, but refuse `hint deep`, whose rollouts take every core."""
        if (question.verb, question.rest) == ("hint", "deep"):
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
