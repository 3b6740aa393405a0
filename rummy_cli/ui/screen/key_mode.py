"""Key mode: keys and the mouse become the same commands that the prompt takes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rummy_cli.engine.bitset import Cards, card_name, card_names, count_cards, has_several
from rummy_cli.engine.errors import RummyError
from rummy_cli.engine.legality import legal_moves
from rummy_cli.engine.moves import LAYOFF, MELD
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.drawing.narration import (
    game_result,
    score_sheet,
    start_of_recent_turns,
    tell_turns,
)
from rummy_cli.ui.drawing.styled_text import Line, Span, Target, paragraphs
from rummy_cli.ui.drawing.table import draw_table
from rummy_cli.ui.play.commands import dispatch
from rummy_cli.ui.play.session import Session
from rummy_cli.ui.screen.full_screen import FullScreen, key_legend

_HELP = [
    "D: draw from the stock",
    "F: take the top discard",
    "Left, Right: move the cursor",
    "Space: pick or unpick a card",
    "Enter: meld 3 or more picked cards; lay off one, or else discard it",
    "L: lay off    X: discard",
    "A: lay all you can    U: undo",
    "S: sort    < and >: move a card",
    "H: hint   O: odds   P: pile   R: rules",
    "M: silence the bell    Q: leave",
    "Colon: type a command, as save FILE",
    "",
    "Click a pile to draw, a card to pick it, or a meld to lay off on it.",
    "Drag a card along the hand, to the table or a meld, or to the discard pile.",
]
_TO_DRAW = [
    ("D", "draw"),
    ("F", "take"),
    ("S", "sort"),
    ("H", "hint"),
    ("?", "help"),
    ("Q", "quit"),
]
_TO_PLAY = [("Arrows", "move"), ("Space", "pick"), ("Enter", "play"), ("L", "lay off")]
_TO_PLAY += [("X", "discard"), ("?", "help")]
_PLAIN_COMMANDS = {"d": "draw", "f t": "take", "s": "sort", "a": "meld", "u": "undo"}
_PLAIN_COMMANDS |= {"h": "hint", "o": "odds", "p": "pile"}


class KeyMode:
    def __init__(self, session: Session, console: Console, welcome: list[str]) -> None:
        self._session = session
        self._screen = FullScreen(console, self._draw, self._on_key, self._on_gesture)
        self._cursor = 0
        self._picked: Cards = 0
        self._message = welcome
        self._page: list[str] = []  # Shown in place of the table until a key is pressed.
        self._answers: dict[str, Callable[[], None]] = {}  # To the question being asked.
        self._typing: str | None = None
        self._rings = True
        self._actions: dict[str, Callable[[], None]] = {
            key: action for keys, action in self._key_table().items() for key in keys.split()
        }

    def run(self) -> None:
        self._catch_up()
        self._screen.run()

    def _key_table(self) -> dict[str, Callable[[], None]]:
        return {
            **{keys: partial(self._run, command) for keys, command in _PLAIN_COMMANDS.items()},
            "left": partial(self._step, -1),
            "right": partial(self._step, 1),
            "space": lambda: self._pick(self._under_cursor()),
            "escape": lambda: self._pick(self._picked),
            "enter": self._play_chosen_cards,
            "l": lambda: self._lay_off(self._chosen()),
            "x": lambda: self._run(f"discard {card_names(self._chosen())}"),
            "< ,": partial(self._shift, "left"),
            "> .": partial(self._shift, "right"),
            "m": self._toggle_bell,
            "?": lambda: self._page.extend(_HELP),
            "r": lambda: self._page.extend(dispatch(self._session, "rules").lines),
            ":": self._start_typing,
        }

    def _draw(self, width: int, height: int) -> list[Line]:
        session = self._session
        if self._page:
            return paragraphs([*self._page, "", "Press any key."], width)
        start = start_of_recent_turns(session.table)
        turns = tell_turns(session.names, session.events()[start:], width)
        message = paragraphs(self._message, width, "bold")
        if session.round.outcome is not None:
            sheet = score_sheet(session.names, session.round, width)
            over = session.game.winner is not None
            ending = [game_result(session.game), "Press Enter to leave."]
            ending = ending if over else ["Press Enter for the next deal."]
            return [*turns, [], *sheet, [], *message, *paragraphs(ending, width, "bold")]
        if self._session.awaits_hand_over:
            call = f"Press Enter for {session.names[session.seat]}'s hand."
            return [*turns, [], *paragraphs([call], width, "bold")]
        scene = replace(session.scene(), cursor=self._under_cursor(), picked=self._picked)
        table, footer = draw_table(scene, width), self._footer(width)
        room = max(0, height - len(table) - len(message) - len(footer))
        told = turns[len(turns) - min(room, len(turns)) :]
        return [*table, *told, *message, *[[] for _ in range(room - len(told))], *footer]

    def _footer(self, width: int) -> list[Line]:
        if self._typing is not None:
            return [[Span(f":{self._typing}_"[-width:])]]
        return key_legend(_TO_PLAY if self._session.table.has_drawn else _TO_DRAW, width)

    def _on_key(self, key: str) -> None:
        if key in ("c-c", "c-d") or (
            key.lower() == "q" and self._typing is None and not self._page
        ):
            self._screen.close()
        elif self._typing is not None:
            self._type(self._typing, key)
        elif self._page:
            self._page.clear()
        elif self._is_paused():
            if key in ("enter", "space"):
                self._carry_on()
            elif key.lower() == "m":
                self._toggle_bell()
        else:
            answers, self._answers, self._message = self._answers, {}, []
            (answers or self._actions).get(key.lower(), lambda: None)()

    def _on_gesture(self, down: Target | None, up: Target | None) -> None:
        if self._page or self._is_paused():
            self._on_key("enter")
        elif down is not None and up is not None:
            answers, self._answers, self._message = self._answers, {}, []
            if up[0] == "meld" and str(up[1]) in answers:
                answers[str(up[1])]()
            elif down == up:
                self._click(up)
            elif down[0] == "card":
                self._drop(down[1], up)
            elif down[0] in ("stock", "pile") and up[0] in ("card", "hand"):
                self._click(down)

    def _click(self, target: Target) -> None:
        place, value = target
        if place == "card":
            self._cursor = self._arranged().index(value)
            self._pick(value)
        elif place == "stock":
            self._run("draw")
        elif place == "pile" and not (self._session.table.has_drawn and self._picked):
            self._run("take")
        elif place == "meld" or (place != "hand" and self._picked):
            self._put(self._chosen(), target)

    def _drop(self, card: Cards, target: Target) -> None:
        if target[0] in ("card", "hand"):
            arranged = self._arranged()
            self._cursor = arranged.index(target[1]) if target[0] == "card" else len(arranged) - 1
            self._run(f"move {card_name(card)} {self._cursor + 1}")
        else:
            self._put(self._picked if card & self._picked else card, target)

    def _put(self, chosen: Cards, target: Target) -> None:
        place, number = target
        if place == "meld":
            self._run(f"layoff {card_names(chosen)} on {number}")
        elif place == "pile":
            self._run(f"discard {card_names(chosen)}")
        elif place == "table" and count_cards(chosen) >= 3:
            self._run(f"meld {card_names(chosen)}")
        elif place == "table":
            self._put_on_table(chosen)

    def _put_on_table(self, chosen: Cards) -> None:
        """Too few cards for a meld stand for their lay-off, or else for the meld they are in."""
        moves = legal_moves(self._session.view)
        melds = [move for move in moves if move.kind == MELD and not chosen & ~move.bits]
        if melds and not self._melds_for(chosen):
            self._run(str(melds[0]))
        else:
            self._lay_off(chosen)

    def _play_chosen_cards(self) -> None:
        chosen = self._chosen()
        if count_cards(chosen) >= 3 and not self._only_lays_off(chosen):
            self._run(f"meld {card_names(chosen)}")
        elif has_several(chosen) or self._melds_for(chosen):
            self._lay_off(chosen)
        else:
            # Unpicked, it may be a stray Enter: as a lone card it asks before wasting a meld.
            self._run(f"{'discard ' if self._picked else ''}{card_name(chosen)}")

    def _only_lays_off(self, chosen: Cards) -> bool:
        moves = legal_moves(self._session.view)
        return {move.kind for move in moves if move.bits == chosen} == {LAYOFF}

    def _melds_for(self, chosen: Cards) -> list[int]:
        moves = legal_moves(self._session.view)
        return [move.onto for move in moves if move.kind == LAYOFF and move.bits == chosen]

    def _lay_off(self, chosen: Cards) -> None:
        command, numbers = f"layoff {card_names(chosen)}", self._melds_for(chosen)
        if len(numbers) < 2:
            self._run(command)
            return
        # Melds past the ninth answer to the last digit of their number.
        keys = {str(number)[-1]: number for number in numbers}
        self._message = [f"On which meld? Press {' or '.join(keys)}, or click it."]
        for key, number in keys.items():
            self._answers[key] = self._answers[str(number)] = partial(
                self._run, f"{command} on {number}"
            )

    def _run(self, command: str, confirmed: bool = False) -> None:
        session = self._session
        had_drawn, card_under_cursor = session.table.has_drawn, self._under_cursor()
        try:
            reply = dispatch(session, command, confirmed)
        except RummyError as error:
            self._message = [str(error)]
            return
        self._message = reply.lines.copy()
        if reply.question:
            self._message.append(f"{reply.question} (Y or N)")
            self._answers = {"y": partial(self._run, command, True)}
        elif len(reply.lines) > 5:
            self._page, self._message = self._message, []
        if session.wants_to_leave:
            self._screen.close()
        if session.table.has_drawn and not had_drawn:
            card_under_cursor = session.view.drawn
        if card_under_cursor & session.hand and not command.startswith("move"):
            self._cursor = self._arranged().index(card_under_cursor)
        self._picked &= session.hand if session.table.has_drawn or not had_drawn else 0
        self._catch_up()

    def _catch_up(self) -> None:
        session = self._session
        session.let_bots_move()
        self._message += [f"Warning: {text}" for text in session.autosave.warnings()]
        if session.round.outcome is not None and self._rings:
            self._screen.app.output.bell()

    def _is_paused(self) -> bool:
        return self._session.round.outcome is not None or self._session.awaits_hand_over

    def _carry_on(self) -> None:
        session = self._session
        self._message, self._picked, self._cursor = [], 0, 0
        if session.game.winner is not None:
            self._screen.close()
        elif session.round.outcome is not None:
            session.deal()
            self._catch_up()
        else:
            session.screen_seat = session.seat

    def _arranged(self) -> list[Cards]:
        return self._session.order.arranged(self._session.hand)

    def _under_cursor(self) -> Cards:
        arranged = self._arranged()
        self._cursor = min(self._cursor, len(arranged) - 1)
        return arranged[self._cursor]

    def _chosen(self) -> Cards:
        return self._picked or self._under_cursor()

    def _step(self, direction: int) -> None:
        self._cursor = (self._cursor + direction) % len(self._arranged())

    def _pick(self, toggled: Cards) -> None:
        self._picked ^= toggled

    def _shift(self, direction: str) -> None:
        card = self._under_cursor()
        self._run(f"move {card_name(card)} {direction}")
        self._cursor = self._arranged().index(card)

    def _toggle_bell(self) -> None:
        self._rings = not self._rings
        self._message = ["The bell is on." if self._rings else "The bell is off."]

    def _start_typing(self) -> None:
        self._typing = ""

    def _type(self, typed: str, key: str) -> None:
        if key in ("enter", "escape"):
            self._typing = None
            if key == "enter" and typed.strip():
                self._run(typed)
        elif key == "backspace":
            self._typing = typed[:-1]
        elif key == "space" or (len(key) == 1 and key.isprintable()):
            self._typing = typed + (" " if key == "space" else key)
