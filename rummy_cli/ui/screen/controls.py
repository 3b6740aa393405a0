"""Key mode's keys, buttons and mouse, which become the same commands that the prompt takes."""

from collections.abc import Callable
from functools import partial

from rummy_cli.engine.bitset import Cards, card_name, card_names, has_several
from rummy_cli.sitting.waits import Awaited, Wait
from rummy_cli.ui.drawing.styled_text import Target
from rummy_cli.ui.screen.board import Board
from rummy_cli.ui.screen.full_screen import FullScreen
from rummy_cli.ui.screen.hand_cursor import HandCursor
from rummy_cli.ui.screen.keys import ANY_KEY, Key, help_lines
from rummy_cli.ui.screen.layout import MORE

_MOUSE_HELP = [
    "Click a pile to draw, a card to pick it, and then a button or a meld.",
    "Drag a card along the hand, to the table or a meld, or to the discard pile.",
]
_AT_THE_TABLE = (Awaited.MOVE, Awaited.OTHERS, Awaited.BOT)
_PAUSES = (Awaited.HAND_OVER, Awaited.NEXT_DEAL)

_Action = Callable[[], object]


class Controls:
    """Turns key mode's keys and mouse gestures into command lines, and passes them to `send`."""

    def __init__(self, board: Board, screen: FullScreen, send: Callable[[str], None]) -> None:
        self._board, self._screen, self._send = board, screen, send
        self.rings_bell = True

    @property
    def _cursor(self) -> HandCursor:
        assert self._board.cursor is not None
        return self._board.cursor

    def active_keys(self) -> list[Key]:
        """Return the keys that work just now, which depend on what the board is waiting for."""
        wait = self._board.wait
        if wait is None:
            return []
        if self._board.layoffs:
            offered = self._board.layoffs_by_key().items()
            keys = [Key(name, self._action_to_send(layoff)) for name, layoff in offered]
            return [*keys, Key(ANY_KEY, self._board.clear_message)]
        at_table = self._table_keys(wait) if self._is_at_table() else []
        return [*at_table, *self._answer_keys(wait), *self._general_keys(wait)]

    def _is_at_table(self) -> bool:
        """Whether the person's hand is on the screen during play, with no question open."""
        return self._board.waits_for(*_AT_THE_TABLE) and self._board.cursor is not None

    def _answer_keys(self, wait: Wait) -> list[Key]:
        """Return a key for each of the wait's choices, and for Enter where that means something."""
        keys = []
        for choice in wait.choices:
            word = "" if choice.key.isdecimal() else choice.label.lower()
            button = "" if choice.summary else choice.label
            keys.append(Key(choice.key, self._action_to_send(choice.line), word, word, button))
        if wait.kind in _PAUSES:
            keys.append(Key("enter space", self._action_to_send(""), "go on"))
        elif wait.is_question or wait.default:
            meant = [each.label.lower() for each in wait.choices if each.line == wait.default]
            word = meant[0] if meant else "as in brackets"
            keys.append(Key("enter", self._action_to_send(""), word, word))
        if wait.kind is Awaited.YES_OR_NO:
            keys.append(Key(ANY_KEY, self._action_to_send("no")))
        return keys

    def _general_keys(self, wait: Wait) -> list[Key]:
        """Return the keys that work at every wait."""
        example = "prompt or say TEXT" if "say" in wait.commands else "prompt, daily or settings"
        typing = f"type any command, such as {example}"
        has_room = not self._is_at_table() or not self._has_drawn(wait)
        leaving = "back" if wait.kind is Awaited.CHOICE else "quit"
        can_quit = has_room and all(choice.line != "quit" for choice in wait.choices)
        keys = [
            Key(":", self.ask_for_command, typing, "type" if wait.kind is Awaited.CHOICE else ""),
            Key("tab", self._show_all_captions, "read a message or talk that is cut short"),
            Key("m", self._toggle_bell, "silence the bell"),
            Key("?", self._show_help, "this list; leave", "help"),
            Key(
                "q c-c c-d",
                self._action_to_send("quit"),
                "this list; leave",
                leaving if can_quit else "",
            ),
        ]
        if wait.kind is Awaited.CHOICE and can_quit:
            keys.append(Key("escape", self._action_to_send("quit")))
        if wait.kind is Awaited.BOT:
            keys.insert(0, Key("c-c", _raise_ctrl_c))
        if wait.kind is Awaited.ENTRY:
            keys.append(Key(ANY_KEY, self.ask_for_command))
        return keys

    def _has_drawn(self, wait: Wait) -> bool:
        """Whether it is the person's turn, and they have drawn."""
        return wait.kind is Awaited.MOVE and self._cursor.scene.view.has_drawn

    def _table_keys(self, wait: Wait) -> list[Key]:
        """Return the keys and buttons of the table, for the commands that the person has."""
        cursor, keys, has_drawn = self._cursor, [], self._has_drawn(wait)
        is_to_draw = wait.kind is Awaited.MOVE and not has_drawn
        # The legend has room only for the keys of this half of the turn.
        in_legend = {"draw", "take", "sort", "hint"} if is_to_draw else {"sort"}
        if has_drawn:
            in_legend = {"move", "pick", "play", "lay off", "discard"}

        def add(names: str, command: str, help: str, legend: str = "", button: str = "") -> None:
            if command.split()[0] in wait.commands:
                keys.append(Key(names, self._action_to_send(command), help, legend, button))

        def add_action(names: str, action: _Action, help: str, legend: str = "") -> None:
            keys.append(Key(names, partial(self._clear_and_do, action), help, legend))

        add("d", "draw", "draw from the stock", "draw")
        add("f t", "take", "take the top discard", "take")
        add_action("left", lambda: cursor.step(-1), "move the cursor", "move")
        add_action("right", lambda: cursor.step(1), "move the cursor", "move")
        picking = "pick or unpick a card; unpick all"
        add_action("space", lambda: cursor.toggle(cursor.card()), picking, "pick")
        add_action("escape", lambda: cursor.toggle(cursor.picked), picking)
        add_action("enter", self._play_chosen, "meld, lay off, or else discard", "play")
        add_action("l", partial(self._send_on_chosen, "layoff"), "lay off; discard", "lay off")
        add_action("x", partial(self._send_on_chosen, "discard"), "lay off; discard", "discard")
        for verb, text in (("meld", "Meld"), ("layoff", "Lay off"), ("discard", "Discard")):
            action = partial(self._clear_and_do, partial(self._send_on_picked, verb))
            keys.append(Key("", action, button=text))
        add("a", "meld", "lay all you can")
        add("u", "undo", "undo this turn's melds and lay-offs", button="Undo")
        add("b", "takeback", "take back your last decision")
        add_action("< ,", partial(self._shift, "left"), "move a card along the hand")
        add_action("> .", partial(self._shift, "right"), "move a card along the hand")
        add("s", "sort", "sort", "sort", "Sort")
        add("h", "hint", "a hint; the odds", "hint", "Hint")
        add("o", "odds", "a hint; the odds")
        add("w", "hint all", "weigh every play; weigh the chosen cards")
        if "hint" in wait.commands:
            add_action("c", self._weigh_chosen, "weigh every play; weigh the chosen cards")
        add("p", "pile", "the pile; the score; the rules")
        add("=", "score", "the pile; the score; the rules")
        add("r", "rules", "the pile; the score; the rules")
        add("g", "resign", "give the game up; a new game", button="Resign")
        add("n", "new", "give the game up; a new game", button="New")
        return [key if key.legend in in_legend else key._replace(legend="") for key in keys]

    def on_gesture(self, down: Target | None, up: Target | None) -> None:
        """Act on a click or a drag anywhere but on a button or the legend."""
        if down == up == MORE:
            self._show_all_captions()
        elif self._board.waits_for(*_PAUSES):
            self._action_to_send("")()
        elif down is not None and up is not None and self._is_at_table():
            self._clear_and_do(partial(self._move_by_mouse, down, up, self._board.layoffs))

    def _move_by_mouse(self, down: Target, up: Target, offered_layoffs: list[str]) -> None:
        """Act on a click or a drag at the table. On a meld, it may choose an offered lay-off."""
        layoffs = [each for each in offered_layoffs if each.endswith(f" on {up[1]}")]
        if up[0] == "meld" and layoffs:
            self._send(layoffs[0])
        elif down == up or (down[0] in ("stock", "pile") and up[0] in ("card", "hand")):
            self._click(down)
        elif down[0] == "card":
            self._drop(down[1], up)

    def _click(self, target: Target) -> None:
        """Pick a card, draw, take, or put the chosen cards down, according to what was clicked."""
        cursor, (place, value) = self._cursor, target
        if place == "card":
            cursor.go_to(value)
            cursor.toggle(value)
        elif place == "stock":
            self._send("draw")
        elif place == "pile" and not (cursor.scene.view.has_drawn and cursor.picked):
            self._send("take")
        elif place == "meld" or cursor.picked:
            self._put(cursor.chosen(), target)

    def _drop(self, card: Cards, target: Target) -> None:
        """Move a dragged card along the hand, or play it, along with any picked with it."""
        cursor = self._cursor
        if target[0] in ("card", "hand"):
            place = cursor.scene.hand.index(target[1]) + 1 if target[0] == "card" else "last"
            cursor.go_to(card)
            self._send(f"move {card_name(card)} {place}")
        else:
            self._put(cursor.picked if card & cursor.picked else card, target)

    def _put(self, cards: Cards, target: Target) -> None:
        """Play the cards onto a meld, the pile or the felt."""
        if command := self._cursor.command_for_putting(cards, target):
            self._send(command)

    def _action_to_send(self, line: str) -> _Action:
        """Return the action that clears the message and sends this line."""
        return partial(self._clear_and_do, partial(self._send, line))

    def _clear_and_do(self, action: _Action) -> None:
        """Clear the message, and do an action."""
        self._board.clear_message()
        action()

    def _play_chosen(self) -> None:
        """Act on Enter: meld, lay off or discard the picked cards, or else the cursor's card."""
        self._send(self._cursor.command_for_enter(skips_confirmation=bool(self._cursor.picked)))

    def _weigh_chosen(self) -> None:
        """Ask the coach about playing the chosen cards, or before the draw about the take."""
        play = self._cursor.command_for_enter(skips_confirmation=True)
        self._send(f"hint {play if self._cursor.scene.view.has_drawn else 'take'}")

    def _send_on_chosen(self, verb: str) -> None:
        """Send a move of the picked cards, or else of the card under the cursor."""
        self._send(f"{verb} {card_names(self._cursor.chosen())}")

    def _send_on_picked(self, verb: str) -> None:
        """Send a button's meld, lay-off or discard of the picked cards, or say what to do first.

        The cursor's card is not used, since somebody with a mouse is not watching the cursor.
        """
        view = self._cursor.scene.view
        cards = self._cursor.picked or (0 if has_several(view.hand_bits) else view.hand_bits)
        if self._board.waits_for(Awaited.MOVE) and not view.has_drawn:
            self._board.message = ["Draw first: click the stock, or the top discard."]
        elif cards or verb == "meld":
            self._send(f"{verb} {card_names(cards)}")
        else:
            self._board.message = ["Click a card first, to pick it."]

    def _shift(self, direction: str) -> None:
        """Move the card under the cursor one place to the left or the right."""
        self._send(f"move {card_name(self._cursor.card())} {direction}")

    def ask_for_command(self) -> None:
        """Open the line at the bottom for any command or answer."""
        self._screen.ask_for_text(lambda line: self._action_to_send(line)())

    def _show_all_captions(self) -> None:
        board = self._board
        if captions := [*board.talk, *board.guidance, *board.message]:
            self._screen.show_texts(captions)

    def _show_help(self) -> None:
        mouse = _MOUSE_HELP if self._is_at_table() else []
        self._screen.show_texts([*help_lines(self.active_keys()), *mouse])

    def _toggle_bell(self) -> None:
        self.rings_bell = not self.rings_bell
        self._board.message = ["The bell is on." if self.rings_bell else "The bell is off."]


def _raise_ctrl_c() -> None:
    raise KeyboardInterrupt
