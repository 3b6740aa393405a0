"""What key mode has on its screen: the events shown so far, and the wait that follows them."""

from dataclasses import replace

from rummy_cli.engine.moves import DISCARD, DRAW, TAKE, Move
from rummy_cli.engine.round import Round
from rummy_cli.notation.marks import marked_cards
from rummy_cli.sitting import events
from rummy_cli.sitting.events import Event, Scene
from rummy_cli.sitting.waits import Awaited, Wait
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.drawing.styled_text import Line, Span, flow, paragraphs, wrapped
from rummy_cli.ui.prompt.prompt import AIM, LESSON
from rummy_cli.ui.reports.daily import daily_report
from rummy_cli.ui.screen.hand_cursor import HandCursor
from rummy_cli.ui.screen.keys import Key, buttons, key_target, legend
from rummy_cli.ui.screen.layout import Captions, draw_pause, draw_play, talk_under_sheet

_WELCOME = [
    AIM,
    "Each turn: D draws or F takes the discard, A lays melds, then X discards.",
    "The arrows choose a card, and the mouse works too. Press ? for help.",
    LESSON,
]
_SKIP = "Any key skips the wait."
_MELD_KEYS = "123456789abcdefgh"  # One deck makes 17 melds at most.
_MOST_TALK_KEPT = 20


class Board:
    """The state of key mode's screen, which events update and `draw` turns into lines."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self.wait: Wait | None = None  # None while there are events still to be shown.
        self.scene: Scene | None = None
        self.cursor: HandCursor | None = None  # None unless a hand is on the screen.
        self.scored: Round | None = None  # The round whose score sheet is on the screen.
        self.result = ""  # Who won the game, once somebody has.
        self.daily: events.DailyScored | None = None  # It takes the last score sheet's place.
        self.message: list[str] = []  # What has been said since the latest key.
        self.guidance: list[str] = []  # What the lesson or a puzzle says of this position.
        self.talk: list[str] = []  # The latest chat at a hosted table.
        self.layoffs: list[str] = []  # The lay-offs between which the person is asked to choose.

    def show(self, event: Event) -> None:
        """Update the state from one event. It appears at the next `draw`."""
        match event:
            case events.Welcomed(player):
                self.message += [f"{player} is a new player here."] if player else []
                self.message += _WELCOME
            case events.Talked(lines):
                self.talk = [*self.talk, *lines][-_MOST_TALK_KEPT:]
            case events.Said(lines):
                self.message += filter(None, lines)
            case events.Suggested():
                self.message.append(event.line(":"))
            case events.Refused(message, choices):
                self.layoffs = choices
                self.message += [] if choices else [message]
            case events.Warned(message):
                self.message.append(f"Warning: {message}")
            case events.Dealt():
                self._clear_table()
            case events.Moved(scene) | events.Shown(scene):
                self._show_table(event, scene)
            case events.RoundEnded(scene, played):
                self.scene, self.scored, self.guidance = scene, played, []
            case events.GameEnded(result):
                self.result = result
            case events.DailyScored():
                self.daily = event

    def _clear_table(self) -> None:
        """Forget the last round, ready for a new deal."""
        if self.waits_for(Awaited.GUESTS):  # The invitation has done its work.
            self.clear_message()
        self.scene, self.cursor, self.scored = None, None, None
        self.result, self.guidance, self.daily = "", [], None

    def _show_table(self, event: Event, scene: Scene) -> None:
        """Take a new table, with its guidance if it has any, and keep the cursor on its hand."""
        self.scene = scene
        if isinstance(event, events.Shown):
            self.guidance, self.scored = event.guidance, None
            self.cursor = self.cursor or HandCursor(scene)
        if self.cursor is not None and scene.hand:
            self.cursor.follow(scene)

    def waits_for(self, *kinds: Awaited) -> bool:
        return self.wait is not None and self.wait.kind in kinds

    def layoffs_by_key(self) -> dict[str, str]:
        """Return the offered lay-offs, each by the key that chooses its meld."""
        return {_MELD_KEYS[int(layoff.split()[-1]) - 1]: layoff for layoff in self.layoffs}

    def clear_message(self) -> None:
        """Clear what was last said, and any question about which meld to lay off on."""
        self.message, self.layoffs = [], []

    def draw(self, keys: list[Key], width: int, height: int) -> list[Line]:
        """Draw a menu, the table, a daily's result, a score sheet or a hand-over, as is due."""
        wait, scene = self.wait, self.scene
        bottom = legend(keys, width) if wait else paragraphs([_SKIP], width, "faint")
        if wait is not None and any(choice.summary for choice in wait.choices):
            return self._draw_menu(wait, keys, width) + bottom
        said = [self.result, *self.message] if self.result and not self.daily else self.message
        controls = (buttons(keys, width) or [[]]) + bottom
        is_paused = self.scored or self.daily or self.waits_for(Awaited.HAND_OVER)
        if scene is not None and not is_paused:
            if self.cursor is not None and self.cursor.scene is scene:
                scene = replace(scene, cursor=self.cursor.card(), picked=self.cursor.picked)
            captions = Captions(self._instruction(), said, self.talk, self.guidance)
            return draw_play(scene, captions, controls, self._console, width, height)
        footer = talk_under_sheet(self.talk, width)
        footer += wrapped(said, width, "bold")
        footer += wrapped(self._instruction(), width, "note bold") + buttons(keys, width) + bottom
        if self.daily is not None:
            report = daily_report(
                self.daily.score, self.daily.analyze_arguments, width, plain=False
            )
            return [*report, [], *footer]
        if scene is None:
            return footer
        return draw_pause(scene, self.scored, footer, self._console, width, height)

    def _draw_menu(self, wait: Wait, keys: list[Key], width: int) -> list[Line]:
        """Draw the question, and a row to click for each choice."""
        lines = wrapped(self.message, width, "bold")
        lines += wrapped([wait.question, ""], width, "note bold")
        for choice in wait.choices:
            target = key_target(keys, next(key for key in keys if key.answers_to(choice.key)))
            texts = [f"[{choice.key}]", f"{choice.label}:", *choice.summary.split()]
            row = flow(([Span(text)] for text in texts), width, indent=4)
            lines += [[span._replace(target=target) for span in line] for line in row]
        return [*lines, []]

    def _instruction(self) -> list[str]:
        """Say what the person is to do now, unless that is just to take their turn."""
        wait = self.wait
        if wait is None or wait.kind is Awaited.NEXT_GAME:
            return []
        if self.layoffs:
            keys = [
                key if key.isdecimal() else f"{key.upper()} for {layoff.split()[-1]}"
                for key, layoff in self.layoffs_by_key().items()
            ]
            return [f"On which meld? Press {' or '.join(keys)}, or click it."]
        match wait.kind:
            case Awaited.MOVE:
                return [_how_to_make(wait.wanted_move)] if wait.wanted_move else []
            case Awaited.HAND_OVER | Awaited.NEXT_DEAL:
                return [f"Press Enter for {wait.question}."]
            case Awaited.YES_OR_NO:
                return [f"{wait.question} (Y or N)"]
            case Awaited.CHOICE:
                return [wait.question]
        how_to_talk = ". To talk, type :say TEXT" if "say" in wait.commands else ""
        is_inviting = wait.kind is Awaited.GUESTS and "codes" in wait.commands
        how_to_invite = ["To see the invitation again, type :codes"] if is_inviting else []
        return [wait.cues[0] + how_to_talk, *how_to_invite]


def _how_to_make(move: Move) -> str:
    """Say how to make a move by keys, and by the mouse."""
    if move.kind == DRAW:
        return "Press D, or click the stock."
    if move.kind == TAKE:
        return "Press F, or click the top discard."
    if move.kind == DISCARD:
        card = marked_cards(move.bits)
        return f"With the cursor (arrows) on {card} press X, or drag it to the discard pile."
    return "Press A, or click [Meld], to lay all you can."
