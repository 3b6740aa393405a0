"""The front end for keys and the mouse, which become the same commands that the prompt takes."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rummy_cli.engine.bitset import Cards, card_name, card_names, has_several
from rummy_cli.sitting import events
from rummy_cli.sitting.events import Awaited, Connection, Event, Scene, Wait
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.drawing.styled_text import Line, Span, Target, flow, paragraphs
from rummy_cli.ui.prompt.prompt import AIM, LESSON, Prompt
from rummy_cli.ui.screen.full_screen import FullScreen
from rummy_cli.ui.screen.hand_cursor import HandCursor
from rummy_cli.ui.screen.keys import Key, help_lines, legend
from rummy_cli.ui.screen.layout import draw_pause, draw_play

_WELCOME = [
    AIM,
    "Each turn: D draws or F takes the discard, A lays melds, then X discards.",
    "The arrows choose a card, and the mouse works too. Press ? for help.",
    LESSON,
]
_MOUSE_HELP = [
    "Click a pile to draw, a card to pick it, and then a button or a meld.",
    "Drag a card along the hand, to the table or a meld, or to the discard pile.",
]
_HOSTED_HELP = [":say TEXT talks to the table, and :prompt goes back to the prompt."]
_AFTER_GAME = {"a": "again", "v": "rival", "r": "review", "p": "practice", "n": "new"}
_MOST_MESSAGES, _MOST_TALK = 4, 2
_SKIP = "Any key skips the wait."

_Action = Callable[[], object]


class KeyMode:
    def __init__(self, table: Connection, console: Console) -> None:
        self._table, self._console = table, console
        self._unshown: deque[Event] = deque()  # They wait while a bot's move is on the screen.
        self._scene: Scene | None = None
        self._hand: HandCursor | None = None  # While a hand is on the screen.
        self._sheet: events.RoundEnded | None = None
        self._result = ""
        self._message: list[str] = []
        self._talk: list[str] = []  # Unlike a message, it stays when a key is pressed.
        self._layoffs: dict[str, str] = {}  # The commands that a question offers, by their keys.
        self._rings, self._has_left_game = True, False
        self._keys = self._declare_keys()
        self._screen = FullScreen(console, self._draw, self._keys, self._on_gesture)

    def run(self) -> None:
        """Menus, reviews and puzzles are left to the prompt."""
        prompt = Prompt(self._table, self._console, beside_keys=True)
        while not self._table.is_over:
            self._has_left_game = False
            self._fetch_events()
            self._hurry()
            if not self._has_left_game:
                self._table.on_news = partial(self._screen.soon, self._take_news)
                self._screen.app.pre_run_callables.append(self._table.on_news)
                self._screen.run()
            self._hurry()
            while not self._has_left_game and self._table.waiting:  # Q or Ctrl-C closed it.
                self._send("quit")
                self._hurry()
            self._console.say(*filter(None, [self._result]), style="bold")
            prompt.run()

    @property
    def _cursor(self) -> HandCursor:
        assert self._hand is not None
        return self._hand

    @property
    def _wait(self) -> Wait | None:
        return None if self._unshown else self._table.waiting

    def _waits_for(self, *kinds: Awaited) -> bool:
        return self._wait is not None and self._wait.kind in kinds

    def _is_over(self) -> bool:
        return self._waits_for(Awaited.NEXT_GAME)

    def _offers(self, word: str) -> bool:
        return self._wait is not None and word in self._wait.question

    def _allows(self, command: str) -> bool:
        commands = self._wait.commands if self._wait else None
        return commands is None or command.split()[0] in commands

    def _is_paused(self) -> bool:
        return self._waits_for(Awaited.HAND_OVER, Awaited.NEXT_DEAL, Awaited.NEXT_GAME)

    def _is_asking(self) -> bool:
        return bool(self._layoffs) or self._waits_for(Awaited.YES_OR_NO)

    def _is_at_table(self) -> bool:
        return (
            self._waits_for(Awaited.MOVE, Awaited.OTHERS) and bool(self._hand) and not self._layoffs
        )

    def _run(self, line: str) -> None:
        with self._screen.changing_scene() as self._table.on_progress:
            self._send(line)
        self._show_events(self._console.pace)

    def _send(self, line: str) -> None:
        assert self._table.waiting is not None
        self._table.send(self._table.waiting.seat, line)
        self._fetch_events()

    def _take_news(self) -> None:
        is_pausing = bool(self._unshown)
        self._fetch_events()
        if not is_pausing:
            self._show_events(self._console.pace)
        del self._message[:-_MOST_MESSAGES]

    def _fetch_events(self) -> None:
        """Nothing is fetched beyond the point at which the prompt takes over."""
        if self._unshown and isinstance(self._unshown[-1], events.LeftGame):
            return
        for event in self._table.events():
            if isinstance(event, events.Thinking):
                if self._screen.has_ctrl_c_waiting():
                    raise KeyboardInterrupt
            else:
                self._unshown.append(event)
            if isinstance(event, events.LeftGame):
                return

    def _show_events(self, pace: float) -> None:
        while self._unshown:
            self._show(event := self._unshown.popleft())
            if self._rings and isinstance(event, events.RoundEnded | events.YourTurn):
                self._screen.app.output.bell()
            if isinstance(event, events.LeftGame):
                self._has_left_game = True
                self._screen.close()
            if pace and self._unshown and _needs_a_beat(event, self._unshown[0]):
                self._screen.pause(pace, partial(self._show_events, pace), self._hurry)
                return
        if self._waits_for(Awaited.HAND_OVER) and self._hand is not None:
            self._hand, self._message = None, []  # What was said may be about that hand.
            self._screen.show_page([])

    def _hurry(self) -> bool:
        """Returns whether a key would now be for the table, and not turn a score sheet unread."""
        self._show_events(pace=0)
        return not self._is_paused()

    def _show(self, event: Event) -> None:
        match event:
            case events.Welcomed():
                self._message += _WELCOME
            case events.Talked(lines):
                self._talk = [*self._talk, *lines][-_MOST_TALK:]
            case events.Said(lines):
                self._message += self._screen.page_if_long(lines)
            case events.Refused(message, choices):
                self._message.append(self._ask_which_meld(choices) if choices else message)
            case events.Warned(message):
                self._message.append(f"Warning: {message}")
            case events.Moved(scene):
                self._scene = scene
                if self._hand is not None and scene.hand:
                    self._hand.follow(scene)
            case events.Shown(scene):
                self._scene = scene
                self._follow(scene)
            case events.RoundEnded(scene):
                self._scene, self._sheet = scene, event
            case events.GameEnded(result):
                self._result = result
            case events.Dealt():
                self._scene, self._hand, self._sheet, self._result = None, None, None, ""

    def _follow(self, scene: Scene) -> None:
        if self._hand is None:
            self._hand = HandCursor(scene)
        self._hand.follow(scene)

    def _ask_which_meld(self, layoffs: list[str]) -> str:
        """Melds past the ninth answer to the last digit of their number, as well as to a click."""
        keys = {layoff[-1]: layoff for layoff in layoffs}
        self._layoffs = {layoff.split()[-1]: layoff for layoff in layoffs} | keys
        return f"On which meld? Press {' or '.join(keys)}, or click it."

    def _declare_keys(self) -> list[Key]:
        def key(
            names: str, does: str | _Action, help: str, legend: str = "", uses: str = "help"
        ) -> Key:
            """A key of the table. It runs a command, or an action that `uses` one."""
            action = partial(self._run, does) if isinstance(does, str) else does

            def is_active() -> bool:
                return self._is_at_table() and self._allows(does if isinstance(does, str) else uses)

            return Key(names, partial(self._afresh, action), help, legend, is_active)

        def suggested(has_drawn: bool, *keys: Key) -> list[Key]:
            def is_time() -> bool:
                is_moving = self._waits_for(Awaited.MOVE)
                return is_moving and self._cursor.scene.view.has_drawn == has_drawn

            return [each._replace(is_suggested=is_time) for each in keys]

        def reply(names: str, line: str, is_active: Callable[[], bool]) -> Key:
            return Key(names, partial(self._answer, line), is_active=is_active)

        return [
            *suggested(
                False,
                key("d", "draw", "draw from the stock", "draw"),
                key("f t", "take", "take the top discard", "take"),
            ),
            *suggested(
                True,
                key("left", lambda: self._cursor.step(-1), "move the cursor", "move"),
                key("right", lambda: self._cursor.step(1), "move the cursor", "move"),
                key(
                    "space",
                    lambda: self._cursor.toggle(self._cursor.card()),
                    "pick or unpick a card; unpick all",
                    "pick",
                ),
                key(
                    "escape",
                    lambda: self._cursor.toggle(self._cursor.picked),
                    "pick or unpick a card; unpick all",
                ),
                key("enter c-j", self._play_chosen, "meld, lay off, or else discard", "play"),
                key("l", partial(self._run_on_chosen, "layoff"), "lay off", "lay off"),
                key("x", partial(self._run_on_chosen, "discard"), "discard", "discard"),
            ),
            key("a", "meld", "lay all you can"),
            key("u", "undo", "undo this turn's melds and lay-offs"),
            key("b", "takeback", "take back your last decision"),
            key("< ,", partial(self._shift, "left"), "move a card along the hand"),
            key("> .", partial(self._shift, "right"), "move a card along the hand"),
            *suggested(
                False,
                key("s", "sort", "sort", "sort"),
                key("h", "hint", "a hint; the odds", "hint"),
            ),
            key("w", "hint all", "weigh every play; weigh the chosen cards"),
            key("c", self._weigh_chosen, "weigh every play; weigh the chosen cards", uses="hint"),
            key("o", "odds", "a hint; the odds"),
            key("p", "pile", "the pile; the rules"),
            key("r", "rules", "the pile; the rules"),
            key(":", self._ask_for_command, "type any command of the prompt"),
            Key(":", self._ask_for_command, is_active=self._is_paused),
            Key("m", partial(self._afresh, self._toggle_bell), "silence the bell"),
            key("?", self._show_help, "this list", "help"),
            *suggested(False, Key("q", partial(self._answer, "quit"), "leave", "quit")),
            reply("enter c-j space", "", self._is_paused),
            reply("l", "quit", self._is_over),
            *(reply(name, word, self._is_over) for name, word in _AFTER_GAME.items()),
            *(reply(name, name, self._is_asking) for name in "y0123456789"),
            reply("<any>", "n", self._is_asking),
        ]

    def _buttons(self) -> dict[str, _Action]:
        if self._is_over():
            buttons = {word.title(): word for word in _AFTER_GAME.values() if self._offers(word)}
            buttons["Leave"] = "quit"
            return {label: partial(self._answer, line) for label, line in buttons.items()}
        if self._waits_for(Awaited.YES_OR_NO):
            return {label: partial(self._answer, label[0].lower()) for label in ("Yes", "No")}
        return {
            "Meld": partial(self._run_on_picked, "meld"),
            "Lay off": partial(self._run_on_picked, "layoff"),
            "Discard": partial(self._run_on_picked, "discard"),
            **{
                name.title(): partial(self._run, name)
                for name in filter(self._allows, ("undo", "sort", "hint"))
            },
        }

    def _draw(self, width: int, height: int) -> list[Line]:
        wait, scene, message = self._wait, self._scene, [*self._talk, *self._message]
        labels = enumerate(self._buttons())
        buttons = flow(
            ([Span(f"[{each}]", "bold", ("button", at))] for at, each in labels), width, 2
        )
        if wait is not None and self._is_paused():
            call = [f"Press Enter for {wait.question}."]
            if self._is_over():
                message, call = (
                    [self._result, *message],
                    [self._call_after_game()],
                )
            footer = paragraphs(message, width, "bold") + (buttons if self._is_over() else [])
            footer += paragraphs(call, width, "" if self._is_over() else "bold")
            return draw_pause(scene, self._sheet, footer, self._console, width, height)
        if scene is None:  # The screen is closing.
            return []
        if self._hand is not None and self._cursor.scene is scene:
            scene = replace(scene, cursor=self._cursor.card(), picked=self._cursor.picked)
        if wait is not None and wait.kind is Awaited.YES_OR_NO:
            message = [*message, f"{wait.question} (Y or N)"]
        if wait is not None and wait.kind is Awaited.OTHERS:
            message = [*message, *(f"{text}. To talk, type :say TEXT" for text in wait.advice[:1])]
        keys = legend(self._keys, width) if wait else paragraphs([_SKIP], width, "faint")
        return draw_play(scene, message, buttons, keys, self._console, width, height)

    def _call_after_game(self) -> str:
        exception = " (V for rival)" if self._offers("rival") else ""
        leaving = " Press Enter to leave." if self._offers("Enter leaves") else ""
        return f"Click one or press its first letter{exception}.{leaving}"

    def _afresh(self, action: _Action) -> None:
        self._layoffs, self._message = {}, []
        action()

    def _answer(self, answer: str) -> None:
        if self._waits_for(Awaited.YES_OR_NO):
            answer = "y" if answer == "y" else "n"
        line = self._layoffs.get(answer, "") if self._layoffs else answer
        self._afresh(partial(self._run, line))

    def _on_gesture(self, down: Target | None, up: Target | None) -> None:
        if down is not None and down == up and down[0] == "button":
            self._afresh(list(self._buttons().values())[down[1]])
        elif self._is_over():
            return
        elif self._is_paused() or self._waits_for(Awaited.YES_OR_NO):
            self._answer("")
        elif down is None or up is None or self._hand is None:
            return
        elif up[0] == "meld" and str(up[1]) in self._layoffs:
            self._answer(str(up[1]))
        elif down == up or (down[0] in ("stock", "pile") and up[0] in ("card", "hand")):
            self._afresh(partial(self._click, down))
        elif down[0] == "card":
            self._afresh(partial(self._drop, down[1], up))

    def _click(self, target: Target) -> None:
        cursor, (place, value) = self._cursor, target
        if place == "card":
            cursor.go_to(value)
            cursor.toggle(value)
        elif place == "stock":
            self._run("draw")
        elif place == "pile" and not (cursor.scene.view.has_drawn and cursor.picked):
            self._run("take")
        elif place == "meld" or cursor.picked:
            self._put(cursor.chosen(), target)

    def _drop(self, card: Cards, target: Target) -> None:
        cursor = self._cursor
        if target[0] in ("card", "hand"):
            place = cursor.scene.hand.index(target[1]) + 1 if target[0] == "card" else "last"
            cursor.go_to(card)
            self._run(f"move {card_name(card)} {place}")
        else:
            self._put(cursor.picked if card & cursor.picked else card, target)

    def _put(self, chosen: Cards, target: Target) -> None:
        if command := self._cursor.command_for_putting(chosen, target):
            self._run(command)

    def _play_chosen(self) -> None:
        self._run(self._cursor.command_for_enter(is_meant=bool(self._cursor.picked)))

    def _weigh_chosen(self) -> None:
        play = self._cursor.command_for_enter(is_meant=True)
        self._run(f"hint {play if self._cursor.scene.view.has_drawn else 'take'}")

    def _run_on_chosen(self, verb: str) -> None:
        self._run(f"{verb} {card_names(self._cursor.chosen())}")

    def _run_on_picked(self, verb: str) -> None:
        """The mouse does not follow the cursor, so a button never acts on the card under it."""
        view = self._cursor.scene.view
        cards = self._cursor.picked or (0 if has_several(view.hand_bits) else view.hand_bits)
        if not view.has_drawn:
            self._message = ["Draw first: click the stock, or the top discard."]
        elif cards or verb == "meld":
            self._run(f"{verb} {card_names(cards)}")
        else:
            self._message = ["Click a card first, to pick it."]

    def _shift(self, direction: str) -> None:
        self._run(f"move {card_name(self._cursor.card())} {direction}")

    def _ask_for_command(self) -> None:
        self._screen.ask_for_text(self._run)

    def _show_help(self) -> None:
        keys = help_lines(key for key in self._keys if key.is_active())
        is_hosted = self._wait is not None and self._wait.commands is not None
        self._screen.show_page([*keys, *(_HOSTED_HELP if is_hosted else [""]), *_MOUSE_HELP])

    def _toggle_bell(self) -> None:
        self._rings = not self._rings
        self._message = ["The bell is on." if self._rings else "The bell is off."]


def _needs_a_beat(shown: Event, coming: Event) -> bool:
    """A move stays on the screen before a bot's next one, and a bot's last before the score."""
    if not isinstance(shown, events.Moved):
        return False
    if isinstance(coming, events.Moved):
        return coming.is_bots
    return shown.is_bots and isinstance(coming, events.RoundEnded)
