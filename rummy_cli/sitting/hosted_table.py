"""The controller for people in different places: who is connected, and who plays for the absent."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from typing import Any

from rummy_cli.engine.game import GameState
from rummy_cli.engine.view import Bot
from rummy_cli.notation.parser import read_command
from rummy_cli.notation.plain_text import plain
from rummy_cli.notation.seats import seat_named
from rummy_cli.seating.bot_factory import make_bot
from rummy_cli.sitting.audience import Audience, Role
from rummy_cli.sitting.commands.request import DeclinedError, Sequel, StandIn, Talk, Then
from rummy_cli.sitting.connection import Connection
from rummy_cli.sitting.controller import Controller, Keyboard, Program, Task
from rummy_cli.sitting.events import Event, KeysOffered, Refused, Said, Talked, YourTurn
from rummy_cli.sitting.guest_names import checked_name
from rummy_cli.sitting.new_games import NextGame
from rummy_cli.sitting.policy import Policy
from rummy_cli.sitting.waits import LEAVING_WORDS, Awaited, Steps, Wait, Work, answer_to, yes_or_no
from rummy_cli.support.errors import RummyError
from rummy_cli.support.wording import listed

HOST_SEAT = 0
LONGEST_LINE = 500
_CLOSE_QUESTION = "That would close the table for everybody. Close it?"
_GUESTS_WELCOME = [
    "Each turn: d draws or t takes the discard, m lays melds, then discard a card.",
    "Type help or rules at any time, and say TEXT to talk.",
]


class HostedTable(Controller):
    """A controller with a keyboard for each person, which any thread may use.

    Whoever sends a line moves the sitting on, under one lock, until it must wait again. Nothing
    slow is done under that lock: a bot thinks on a thread of its own, and the coach on the thread
    of the person who asked. The program begins once every guest has joined or has a stand-in.
    """

    def __init__(self, program: Program, first_game: GameState, hints: bool = False) -> None:
        """Open a table for the people of `first_game`: the first is the host, the rest guests.

        With `hints`, all of them may ask the coach.
        """
        super().__init__(lambda _: self._gather_and_run(program), Audience.OWN_SCREENS)
        self.guests = first_game.human_seats()[1:]  # Their seats.
        self.invitation: list[str] = []  # How guests join, for the host's eyes.
        self.keeps_names = False  # Whether the seats have their names already, as on resuming.
        self.failure: Exception | None = None  # What closed the table, if an error did.
        self._first_game = first_game
        self._extra_role = Role.COACHED if hints else Role(0)
        self._stand_ins: dict[int, Bot] = {}
        self._have_joined: set[int] = set()  # The seats that have had their first greeting.
        self._at_score_sheet: set[Keyboard] = set()  # They get no events of the game.
        self._thinking: Work[Any] | None = None  # The latest work that was given a thread.
        self._lock = threading.RLock()

    def join(self, seat: int, name: str = "") -> Connection:
        """Connect a person to a seat. A second connection takes the seat over from the first."""
        with self._changing():
            if self._is_over:
                raise RummyError("the host has closed the table")
            if seat != HOST_SEAT and self.policy is None and not self.keeps_names:
                self._rename(seat, name)
            if earlier := self._keyboard_at(seat):
                self._dismiss(earlier, "Another connection has taken this seat.")
            self._stand_ins.pop(seat, None)
            self._announce(f"{self._name(seat)} {'is back' if self.policy else 'has arrived'}.")
            role = Role.HOST if seat == HOST_SEAT else Role.GUEST
            keyboard = Keyboard(self, role | self._extra_role, seat)
            self.keyboards.append(keyboard)
            keyboard.tasks.append(Task(self._greet(keyboard)))
            return keyboard.connection

    def drop(self, connection: Connection) -> None:
        """Remove a guest whose connection is lost, and tell the others. Ignore an ended one."""
        with self._changing():
            for keyboard in self.keyboards.copy():
                if keyboard.connection is connection:
                    self._see_off(keyboard, "has lost the connection")

    def close(self) -> None:
        with self._lock:
            self._is_over = True
            for keyboard in self.keyboards.copy():
                self._dismiss(keyboard, "The table is closed.")

    def receive(self, keyboard: Keyboard, line: str) -> None:
        """Run a person's line, unless it is too long. Typing takes a seat back from a stand-in."""
        with self._changing():
            if keyboard not in self.keyboards:
                return
            if keyboard.typist in self._stand_ins and plain(line) not in LEAVING_WORDS:
                del self._stand_ins[keyboard.typist]
                self._announce(f"{self._name(keyboard.typist)} is back.")
            if len(line) <= LONGEST_LINE:
                super().receive(keyboard, line)
            else:
                keyboard.posted_wait = None
                self._post(
                    Refused(f"a line may have {LONGEST_LINE} characters at most"), [keyboard]
                )

    def step(self, keyboard: Keyboard) -> bool:
        """Do the slow work of this keyboard's own command. Return False if it has none."""
        with self._lock:
            work = keyboard.tasks[-1].unfinished_work() if keyboard.tasks else None
        if work is not None:
            self._run_work(work)
        return work is not None

    def begin_game(self, policy: Policy) -> None:
        """Begin a game as any controller does, give it the stand-ins, and tag it as hosted."""
        super().begin_game(policy)
        policy.game.stand_ins = self._stand_ins
        policy.game.state.tags.setdefault("hosted", "yes")

    def has_typed_ahead(self) -> bool:
        """Whether a line has more commands to run now, and is not held up by an earlier one."""
        return any(keyboard.unrun and not keyboard.tasks for keyboard in self.keyboards)

    def _gather_and_run(self, program: Program) -> Steps[None]:
        """Wait until every seat is filled, and then run the program."""
        while self._absent():
            if (yield Wait(Awaited.GUESTS, HOST_SEAT)) is Then.LEAVE:
                return
        yield from program(self)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Hold the lock for a change, and then move the sitting on until it must wait again.

        An error in the sitting, such as a bot's, closes the table. Only the host is told why.
        """
        with self._lock:
            yield
            try:
                while self._deal_without_waiting() or self._advance():
                    pass
            except Exception as error:
                self.failure = error
                self.close()
            work = self._program.unfinished_work()
            if work is not None and work is not self._thinking and not self._is_over:
                self._thinking = work
                threading.Thread(target=self._run_work, args=[work], daemon=True).start()

    def _run_work(self, work: Work[Any]) -> None:
        """Do slow work without the lock, and then let whatever waited for it go on."""
        work.run()
        with self._changing():
            pass

    def _deal_without_waiting(self) -> bool:
        """If the program has paused at a score sheet, resume it and return True.

        Each person gets a pause of their own instead, so a slow reader holds nobody up.
        """
        pause = self._program.question()
        if pause is None or self._is_over:
            return False
        for keyboard in self.keyboards:
            if keyboard.seat not in self._stand_ins and keyboard not in self._at_score_sheet:
                self._at_score_sheet.add(keyboard)
                keyboard.tasks.append(Task(self._read_score_sheet(keyboard, pause)))
        self._program.resume("")
        return True

    def _read_score_sheet(self, keyboard: Keyboard, pause: Wait) -> Steps[None]:
        """Wait until this person has read the sheet, and then show them how the game stands."""
        answer = yield from answer_to(replace(pause, seat=keyboard.typist))
        self._at_score_sheet.discard(keyboard)
        yield from self._catch_up(keyboard)
        if answer is None:
            keyboard.unrun.append(read_command("quit"))

    def _greet(self, keyboard: Keyboard) -> Steps[None]:
        """Tell a person who has just connected where they sit, and how the game stands."""
        seat = keyboard.typist
        yield Said([f"You are {self._name(seat)}, in seat {seat + 1}."], "note")
        if seat != HOST_SEAT and seat not in self._have_joined:
            yield Said(_GUESTS_WELCOME, "note")
            yield KeysOffered()
        self._have_joined.add(seat)
        yield from self._catch_up(keyboard)

    def _catch_up(self, keyboard: Keyboard) -> Steps[None]:
        """Bring an empty screen up to date. Before the game, the host's has the invitation."""
        if self.policy is None and keyboard.seat == HOST_SEAT:
            yield Said(self.invitation)
        yield from super()._catch_up(keyboard)

    def _follow(self, keyboard: Keyboard, sequel: Sequel | None) -> Steps[Sequel | None]:
        """Carry out talk, a stand-in, a guest's leaving and the like, and return None.

        Return a sequel that is for the program: another game, or the host's leaving.
        """
        name = self._name(keyboard.typist)
        match sequel:
            case Talk(words):
                self._tell_all(Talked([f"{name} says: {words}"], "note"))
            case StandIn():
                self._seat_stand_in(sequel)
            case Then.SHOW_INVITATION:
                yield Said(self.invitation)
            case Then.LEAVE if keyboard.seat != HOST_SEAT:
                self._see_off(keyboard, "has left")
            case Then.LEAVE:
                yield from self._confirm_closing()
                return sequel
            case NextGame():
                self._announce(f"{name} deals another game.")
                return sequel
            case _:
                return (yield from super()._follow(keyboard, sequel))
        return None

    def _confirm_closing(self) -> Steps[None]:
        """If a guest is there, ask the host whether to close, and raise DeclinedError on a no.

        A second `quit` counts as yes.
        """
        if len(self.keyboards) > 1 and (yield from yes_or_no(HOST_SEAT, _CLOSE_QUESTION)) is False:
            raise DeclinedError("The table stays open.")

    def _seat_stand_in(self, asked: StandIn) -> None:
        """Let a bot play a guest's seat. Whatever that guest had left half done is dropped."""
        seat = seat_named(asked.seat, [self._name(at) for at in range(max(self.guests) + 1)])
        if seat is None or seat not in self.guests:
            seats = listed([str(each + 1) for each in self.guests], "or")
            raise RummyError(f"write standin SEAT [LEVEL], for seat {seats}")
        self._stand_ins[seat] = make_bot(asked.level, Random())
        keyboard = self._keyboard_at(seat)
        if keyboard is not None:
            self._at_score_sheet.discard(keyboard)
            keyboard.unrun.clear()
            keyboard.tasks = [Task(self._catch_up(keyboard))]
        until = "they type again" if keyboard else "they are back"
        self._announce(f"A bot ({asked.level}) plays for {self._name(seat)} until {until}.")

    def _see_off(self, guest: Keyboard, how: str) -> None:
        """End a guest's connection, and tell the others `how`, as in "has left"."""
        seat = guest.typist
        self._dismiss(guest, "The same code brings you back.")
        if seat in self._stand_ins:
            self._announce(f"{self._name(seat)} {how}.")
            return
        self._announce(f"{self._name(seat)} {how}. The table waits for them.")
        what_to_do = f"Their code still works. For a bot meanwhile: standin {seat + 1}"
        self._tell_all(Said([what_to_do], "note", seat=HOST_SEAT))

    def _dismiss(self, keyboard: Keyboard, why: str) -> None:
        """Remove a keyboard, tell its person why, and end its connection."""
        self.keyboards.remove(keyboard)
        self._at_score_sheet.discard(keyboard)
        keyboard.connection.post(Said([why]))
        keyboard.connection.post(None)

    def _program_wait(self, keyboard: Keyboard) -> Wait:
        """Return the program's wait for the person that it is for. Others see who is awaited."""
        stop, seat = self._program.stopped_at, keyboard.typist
        if not isinstance(stop, Wait):
            assert self.policy is not None
            kind = Awaited.BOT if seat == HOST_SEAT else Awaited.OTHERS  # Ctrl-C is the host's.
            status = f"{self._name(self.policy.game.table.turn)} is thinking"
        elif stop.kind is Awaited.GUESTS:
            names = [f"{self._name(each)} to join" for each in self._absent()]
            kind, status = Awaited.GUESTS, f"Waiting for {listed(names)}"
        elif stop.seat == seat or stop.kind is Awaited.NEXT_GAME:
            return replace(stop, seat=seat)
        else:
            away = "" if self._keyboard_at(stop.seat) else " (away)"
            kind, status = Awaited.OTHERS, f"Waiting for {self._name(stop.seat)}{away}"
        return Wait(kind, seat, cues=[status, "say TEXT: talk", "help", "quit"])

    def _post_wait(self, keyboard: Keyboard, wait: Wait) -> None:
        """Send a keyboard its wait, after a `YourTurn` if the turn has just come round to it."""
        was_waiting = keyboard.posted_wait is not None and not keyboard.posted_wait.is_question
        if was_waiting and wait.kind is Awaited.MOVE:
            keyboard.connection.post(YourTurn())
        super()._post_wait(keyboard, wait)

    def _keyboards_following_game(self) -> list[Keyboard]:
        """Return the keyboards that get the program's events: all but those at a score sheet."""
        return [keyboard for keyboard in self.keyboards if keyboard not in self._at_score_sheet]

    def _announce(self, line: str) -> None:
        self._tell_all(Said([line], "note"))

    def _tell_all(self, event: Event) -> None:
        self._post(event, self.keyboards)

    def _keyboard_at(self, seat: int) -> Keyboard | None:
        return next((keyboard for keyboard in self.keyboards if keyboard.seat == seat), None)

    def _absent(self) -> list[int]:
        """Return the seats of the people who are not connected and have no stand-in."""
        seats = [HOST_SEAT, *self.guests]
        return [
            each for each in seats if not self._keyboard_at(each) and each not in self._stand_ins
        ]

    def _name(self, seat: int) -> str:
        return self._first_game.players[seat].name

    def _rename(self, seat: int, name: str) -> None:
        """Give a seat the name that its guest joined under, or raise RummyError if it is unfit."""
        players = self._first_game.players
        others = [player.name for at, player in enumerate(players) if at != seat]
        players[seat] = players[seat]._replace(name=checked_name(name, others))
