"""Key mode: keys and the mouse become the same commands that the prompt takes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rummy_cli.engine.bitset import Cards, card_name, card_names, has_several
from rummy_cli.engine.errors import AmbiguousMoveError, RummyError
from rummy_cli.notation.parser import split_verb
from rummy_cli.notation.typed_moves import typed_moves
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.drawing.narration import (
    game_result,
    score_sheet,
    start_of_recent_turns,
    tell_turns,
)
from rummy_cli.ui.drawing.styled_text import Line, Target, paragraphs
from rummy_cli.ui.drawing.table import draw_table
from rummy_cli.ui.play.dispatch import dispatch, split_commands
from rummy_cli.ui.play.next_game import AfterGame, NextGame, same_again
from rummy_cli.ui.play.session import Session
from rummy_cli.ui.screen.buttons import Button, draw_buttons
from rummy_cli.ui.screen.card_commands import (
    command_for_enter,
    command_for_putting,
    melds_that_take,
)
from rummy_cli.ui.screen.full_screen import FullScreen
from rummy_cli.ui.screen.hand_cursor import HandCursor
from rummy_cli.ui.screen.keys import Key, help_lines, legend
from rummy_cli.wording import possessive

_MOUSE_HELP = [
    "Click a pile to draw, a card to pick it, and then a button or a meld.",
    "Drag a card along the hand, to the table or a meld, or to the discard pile.",
]


class KeyMode:
    def __init__(self, session: Session, console: Console, welcome: list[str]) -> None:
        self._session = session
        self._cursor = HandCursor(session)
        self._message = welcome
        self._answers: dict[str, Callable[[], object]] = {}  # To the question on screen, by key.
        self._rings = True
        self._keys = self._declare_keys()
        self._screen = FullScreen(console, self._draw, self._keys, self._on_gesture)

    def run(self) -> None:
        self._session.let_bots_move()
        self._report()
        self._screen.run()

    def _declare_keys(self) -> list[Key]:
        cursor = self._cursor

        def key(names: str, does: str | Callable[[], object], help: str, legend: str = "") -> Key:
            """A key of the table, which runs a command or an action."""
            action = partial(self._run, does) if isinstance(does, str) else does
            return Key(names, partial(self._afresh, action), help, legend, self._is_at_table)

        def suggested(has_drawn: bool, *keys: Key) -> list[Key]:
            def is_time() -> bool:
                return self._session.table.has_drawn == has_drawn

            return [each._replace(is_suggested=is_time) for each in keys]

        return [
            *suggested(
                False,
                key("d", "draw", "draw from the stock", "draw"),
                key("f t", "take", "take the top discard", "take"),
            ),
            *suggested(
                True,
                key("left", partial(cursor.step, -1), "move the cursor", "move"),
                key("right", partial(cursor.step, 1), "move the cursor", "move"),
                key("space", lambda: cursor.toggle(cursor.card()), "pick or unpick a card", "pick"),
                key("escape", lambda: cursor.toggle(cursor.picked), "unpick all"),
                key("enter c-j", self._play_chosen, "meld, lay off, or else discard", "play"),
                key("l", partial(self._run_on_chosen, "layoff"), "lay off", "lay off"),
                key("x", partial(self._run_on_chosen, "discard"), "discard", "discard"),
            ),
            key("a", "meld", "lay all you can"),
            key("u", "undo", "undo this turn's melds and lay-offs"),
            key("< ,", partial(self._shift, "left"), "move a card along the hand"),
            key("> .", partial(self._shift, "right"), "move a card along the hand"),
            *suggested(False, key("s", "sort", "sort", "sort"), key("h", "hint", "hint", "hint")),
            key("w", "hint all", "weigh every play; weigh the chosen cards"),
            key("c", self._weigh_chosen, "weigh every play; weigh the chosen cards"),
            key("o", "odds", "odds, pile, rules"),
            key("p", "pile", "odds, pile, rules"),
            key("r", "rules", "odds, pile, rules"),
            key(
                ":",
                lambda: self._screen.ask_for_text(self._run_all),
                "type a command, as save FILE",
            ),
            Key("m", partial(self._afresh, self._toggle_bell), "silence the bell"),
            key("?", self._show_help, "this list", "help"),
            *suggested(False, Key("q", lambda: self._screen.close(), "leave", "quit")),
            Key("enter c-j space", self._carry_on, is_active=self._is_paused),
            Key("l", lambda: self._screen.close(), is_active=self._is_over),
            *(
                Key(each.label[0].lower(), each.action, is_active=self._is_over)
                for each in self._after_game()
            ),
            Key("y", partial(self._answer, "y"), is_active=self._is_asking),
            *(Key(n, partial(self._answer, n), is_active=self._is_asking) for n in "0123456789"),
            Key("<any>", partial(self._answer, "no"), is_active=self._is_asking),
        ]

    def _after_game(self) -> list[Button]:
        def leave_for(wanted: NextGame | AfterGame) -> None:
            self._session.leaving_for = wanted
            self._screen.close()

        again = same_again(self._session.game)
        return [
            Button("Again", partial(leave_for, again)),
            Button("Review", partial(leave_for, AfterGame.REVIEW)),
            Button("Practice", partial(leave_for, AfterGame.PRACTICE)),
            Button("New", partial(leave_for, again._replace(is_chosen=False))),
        ]

    def _buttons(self) -> list[Button]:
        if self._is_over():
            return [*self._after_game(), Button("Leave", self._screen.close)]
        if "y" in self._answers:
            return [Button("Yes", self._answers["y"]), Button("No", lambda: None)]
        return [
            Button("Meld", partial(self._run_on_picked, "meld")),
            Button("Lay off", partial(self._run_on_picked, "layoff")),
            Button("Discard", partial(self._run_on_picked, "discard")),
            *(Button(name.title(), partial(self._run, name)) for name in ("undo", "sort", "hint")),
        ]

    def _is_over(self) -> bool:
        return self._session.game.winner is not None

    def _is_paused(self) -> bool:
        return self._session.round.outcome is not None or self._session.awaits_hand_over

    def _is_asking(self) -> bool:
        return bool(self._answers)

    def _is_at_table(self) -> bool:
        return not self._is_paused() and not self._is_asking()

    def _draw(self, width: int, height: int) -> list[Line]:
        session = self._session
        start = start_of_recent_turns(session.table)
        turns = tell_turns(session.names, session.events()[start:], width)
        message = paragraphs(self._message, width, "bold")
        buttons = draw_buttons(self._buttons(), width)
        if session.round.outcome is not None:
            sheet = score_sheet(session.names, session.round, width)
            lines = [*turns, [], *sheet, [], *message]
            if not self._is_over():
                return lines + paragraphs(["Press Enter for the next deal."], width, "bold")
            lines += [*paragraphs([game_result(session.game)], width, "bold"), [], *buttons]
            return lines + paragraphs(
                ["Click one or press its first letter. Press Enter to leave."], width
            )
        if session.awaits_hand_over:
            call = f"Press Enter for {possessive(session.names[session.seat])} hand."
            return [*turns, [], *message, *paragraphs([call], width, "bold")]
        scene = replace(session.scene(), cursor=self._cursor.card(), picked=self._cursor.picked)
        table, footer = draw_table(scene, width) + buttons, legend(self._keys, width)
        room = max(0, height - len(table) - len(message) - len(footer))
        told = turns[len(turns) - min(room, len(turns)) :]
        return [*table, *told, *message, *[[] for _ in range(room - len(told))], *footer]

    def _afresh(self, action: Callable[[], object]) -> None:
        self._answers, self._message = {}, []
        action()

    def _answer(self, answer: str) -> None:
        self._afresh(self._answers.get(answer, lambda: None))

    def _on_gesture(self, down: Target | None, up: Target | None) -> None:
        if down is not None and down == up and down[0] == "button":
            self._afresh(self._buttons()[down[1]].action)
        elif self._is_over():
            return
        elif self._is_paused():
            self._carry_on()
        elif down is None or up is None:
            return
        elif up[0] == "meld" and str(up[1]) in self._answers:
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
        elif place == "pile" and not (self._session.table.has_drawn and cursor.picked):
            self._run("take")
        elif place == "meld" or cursor.picked:
            self._put(cursor.chosen(), target)

    def _drop(self, card: Cards, target: Target) -> None:
        cursor = self._cursor
        if target[0] in ("card", "hand"):
            place = cursor.cards().index(target[1]) + 1 if target[0] == "card" else "last"
            cursor.go_to(card)
            self._run(f"move {card_name(card)} {place}")
        else:
            self._put(cursor.picked if card & cursor.picked else card, target)

    def _put(self, chosen: Cards, target: Target) -> None:
        if command := command_for_putting(self._session.view, chosen, target):
            self._run(command)

    def _play_chosen(self) -> None:
        cursor = self._cursor
        self._run(command_for_enter(self._session.view, cursor.chosen(), bool(cursor.picked)))

    def _weigh_chosen(self) -> None:
        session = self._session
        play = command_for_enter(session.view, self._cursor.chosen(), True)
        self._run(f"hint {play if session.table.has_drawn else 'take'}")

    def _run_on_chosen(self, verb: str) -> None:
        self._run(f"{verb} {card_names(self._cursor.chosen())}")

    def _run_on_picked(self, verb: str) -> None:
        """The mouse does not follow the cursor, so a button never acts on the card under it."""
        session = self._session
        cards = self._cursor.picked or (0 if has_several(session.hand) else session.hand)
        if not session.table.has_drawn:
            self._message = ["Draw first: click the stock, or the top discard."]
        elif cards or verb == "meld":
            self._run(f"{verb} {card_names(cards)}")
        else:
            self._message = ["Click a card first, to pick it."]

    def _shift(self, direction: str) -> None:
        self._run(f"move {card_name(self._cursor.card())} {direction}")

    def _run_all(self, typed: str) -> None:
        """As at the prompt, a refusal, a question or the round's end stops the rest."""
        for command in split_commands(typed):
            if not self._run(command) or not self._is_at_table() or self._session.wants_to_leave:
                return

    def _run(self, command: str, confirmed: bool = False) -> bool:
        """False if the command is refused."""
        with self._screen.changing_scene():
            is_accepted = self._dispatch(command, confirmed)
            self._let_bots_move()
        if self._session.awaits_hand_over:  # What was said may be about the last player's cards.
            self._message = []
            self._screen.show_page([])
        self._report()
        if self._session.wants_to_leave:
            self._screen.close()
        return is_accepted

    def _dispatch(self, command: str, confirmed: bool) -> bool:
        session, cursor = self._session, self._cursor
        had_drawn, card_under_cursor = session.table.has_drawn, cursor.card()
        try:
            reply = dispatch(session, command, confirmed)
        except AmbiguousMoveError as error:
            is_move = split_verb(command)[0] != "hint"
            cards = typed_moves(session.view, command)[0].bits if is_move else 0
            self._ask_which_meld(cards, otherwise=str(error))
            return False
        except RummyError as error:
            self._message.append(str(error))
            return False
        if reply.question:
            self._message += [*reply.lines, f"{reply.question} (Y or N)"]
            self._answers = {"y": partial(self._run, command, True)}
        else:
            self._message += self._screen.page_if_long(reply.lines)
        has_just_drawn = session.table.has_drawn and not had_drawn
        cursor.go_to(session.view.drawn if has_just_drawn else card_under_cursor)
        cursor.picked &= session.hand if session.table.has_drawn or not had_drawn else 0
        return True

    def _ask_which_meld(self, chosen: Cards, otherwise: str) -> None:
        numbers = melds_that_take(self._session.view, chosen)
        # Melds past the ninth answer to the last digit of their number.
        keys = {str(number)[-1]: number for number in numbers}
        question = f"On which meld? Press {' or '.join(keys)}, or click it."
        self._message.append(question if numbers else otherwise)
        for key, number in [*((str(number), number) for number in numbers), *keys.items()]:
            self._answers[key] = partial(self._run, f"layoff {card_names(chosen)} on {number}")

    def _let_bots_move(self) -> None:
        if self._session.is_bots_turn() and self._screen.has_ctrl_c_waiting():
            raise KeyboardInterrupt
        self._session.let_bots_move()

    def _report(self) -> None:
        self._message += [f"Warning: {text}" for text in self._session.take_warnings()]
        if self._session.round.outcome is not None and self._rings:
            self._screen.app.output.bell()

    def _carry_on(self) -> None:
        session = self._session
        self._message, self._cursor.picked, self._cursor.place = [], 0, 0
        if session.game.winner is not None:
            self._screen.close()
            return
        with self._screen.changing_scene():
            if session.round.outcome is None:
                session.screen_seat = session.seat
            else:
                session.deal()
                self._let_bots_move()
        self._report()

    def _show_help(self) -> None:
        self._screen.show_page([*help_lines(self._keys), "", *_MOUSE_HELP])

    def _toggle_bell(self) -> None:
        self._rings = not self._rings
        self._message = ["The bell is on." if self._rings else "The bell is off."]
