"""The controller, which runs a sitting and the commands that are typed at it.

It knows nothing of terminals, widths or clocks, and never blocks on a read. At one keyboard it has
no thread either: it moves a step at a time, as the front end asks for events.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

from rummy_cli.notation.parser import TypedCommand, read_command
from rummy_cli.sitting.audience import Audience, Role
from rummy_cli.sitting.commands import command_in, run_command, usable_commands
from rummy_cli.sitting.commands.request import DeclinedError, Moment, Request, Sequel
from rummy_cli.sitting.commands.splitting import split_commands
from rummy_cli.sitting.connection import Connection
from rummy_cli.sitting.events import Aside, DisplayChosen, Event, Refused, Said, Warned
from rummy_cli.sitting.policy import Policy
from rummy_cli.sitting.waits import Awaited, Steps, StoppedWork, Wait, Work
from rummy_cli.support.errors import AmbiguousMoveError, RummyError

# What a sitting consists of, such as games, the lesson or puzzles.
Program: TypeAlias = Callable[["Controller"], Steps[None]]


class Task:
    """A running `Steps` generator (the program, or one command), and where it has stopped."""

    def __init__(self, steps: Steps[Any]) -> None:
        self.steps = steps
        self.stopped_at: Wait | Work[Any] | None = None
        self.answer: object = None  # What the steps are sent when they go on.

    def resume(self, answer: object) -> None:
        """Let the steps go on, with this as the value of the wait at which they stopped."""
        self.stopped_at, self.answer = None, answer

    def can_go_on(self) -> bool:
        """Whether the steps can run now: they wait for no line and for no unfinished work."""
        stop = self.stopped_at
        return stop is None or (isinstance(stop, Work) and stop.is_done)

    def question(self) -> Wait | None:
        """Return the question at which the steps have stopped, if they have stopped at one."""
        stop = self.stopped_at
        return stop if isinstance(stop, Wait) and stop.is_question else None

    def unfinished_work(self) -> Work[Any] | None:
        """Return the slow computation that the steps are waiting for, if any."""
        stop = self.stopped_at
        return stop if isinstance(stop, Work) and not stop.is_done else None


class Keyboard:
    """The controller's record of one connected person or script: their role, seat and commands."""

    def __init__(self, controller: "Controller", role: Role, seat: int | None = None) -> None:
        """Open a connection for one `seat`, or with None for all who share the only keyboard."""
        self.connection = Connection(
            partial(controller.receive, self), partial(controller.step, self)
        )
        self.role, self.seat = role, seat
        self.typist = seat or 0  # The seat of the person who typed the latest line.
        self.done: list[str] = []  # The commands of that line that have been run.
        self.unrun: deque[TypedCommand] = (
            deque()
        )  # The commands of that line that are still to run.
        # The command in progress. Above it may be one typed at its question, such as `say`.
        self.tasks: list[Task] = []
        self.posted_wait: Wait | None = None  # The wait last sent here, until it is answered.


class Controller:
    """Runs a `Program`, and passes its events and waits to the keyboards that are connected.

    A line is either the answer to a question or a row of commands. After each command the program
    is resumed with the command's `Sequel`, so that it can tell the news and wait again.
    """

    def __init__(self, program: Program, audience: Audience) -> None:
        self.audience = audience
        self.policy: Policy | None = None  # The policy of the latest game, which holds that game.
        self.keyboards: list[Keyboard] = []
        self._program = Task(program(self))
        self._is_over = False

    def connect(self) -> Connection:
        """Connect the one keyboard of a sitting that has no guests."""
        self.keyboards.append(Keyboard(self, self.audience.owner | Role.COACHED))
        return self.keyboards[-1].connection

    def receive(self, keyboard: Keyboard, line: str) -> None:
        """Take a line, as the answer to a question or as commands, which `step` will then run."""
        wait, keyboard.posted_wait = self._wait_for(keyboard), None
        line = wait.line_for(line)
        if not wait.is_question:
            keyboard.typist, keyboard.done = wait.seat, []
            keyboard.unrun = deque(split_commands(line))
        elif (
            command := command_in(typed := read_command(line))
        ) and Moment.QUESTION in command.when:
            keyboard.tasks.append(Task(self._run(keyboard, typed)))
        else:
            self._task_of(keyboard).resume(line)

    def step(self, keyboard: Keyboard) -> bool:
        """Move the sitting on by one step. Return False if it can only wait for a line."""
        if work := self._task_of(keyboard).unfinished_work():
            work.run(keyboard.connection.on_progress)
            return True
        return self._advance()

    def begin_game(self, policy: Policy) -> None:
        """Make this policy's game the one that commands act on."""
        self.policy = policy

    def has_typed_ahead(self) -> bool:
        """Whether a line still has commands that have not been run."""
        return any(keyboard.unrun for keyboard in self.keyboards)

    def drop_typed_ahead(self) -> None:
        """Forget the commands that were typed, at any keyboard, and have not been run."""
        for keyboard in self.keyboards:
            keyboard.unrun.clear()

    def close(self) -> None:
        """End the sitting and every connection to it."""
        self._is_over = True
        for keyboard in self.keyboards:
            keyboard.connection.post(None)

    def _advance(self) -> bool:
        """Take one step of the program or of a command, or else send a keyboard its new wait.

        Return False if there was nothing to do.
        """
        if self._is_over:
            return False
        if self._program.can_go_on():
            self._take_step(self._program, None)
            return True
        for keyboard in self.keyboards:
            if keyboard.unrun and not keyboard.tasks and not self._program.question():
                keyboard.tasks.append(Task(self._run(keyboard, keyboard.unrun.popleft())))
            if keyboard.tasks and keyboard.tasks[-1].can_go_on():
                self._take_step(keyboard.tasks[-1], keyboard)
                return True
        for keyboard in self.keyboards:
            if (wait := self._wait_for(keyboard)) != keyboard.posted_wait:
                self._post_wait(keyboard, wait)
                return True
        return False

    def _take_step(self, task: Task, keyboard: Keyboard | None) -> None:
        """Run a task to its next yield, and post the event or note the stop that it yields.

        The task is the `keyboard`'s command, or with None the program, whose end closes the
        sitting.
        """
        answer, task.answer, task.stopped_at = task.answer, None, None
        try:
            step = task.steps.send(answer)
        except StopIteration as end:
            if keyboard is None:
                self.close()
            else:
                self._end_command(keyboard, end.value)
            return
        if isinstance(step, Event):
            self._post(step, self._keyboards_following_game() if keyboard is None else [keyboard])
        elif isinstance(step, Wait) and self.audience.is_script and step.script_answer is not None:
            task.resume(step.script_answer)
        else:
            task.stopped_at = step

    def _end_command(self, keyboard: Keyboard, sequel: Sequel | None) -> None:
        """Remove a finished command, and resume the program unless that is asking a question."""
        keyboard.tasks.pop()
        if not self._program.question():
            self._program.resume(sequel)

    def _run(self, keyboard: Keyboard, typed: TypedCommand) -> Steps[Sequel | None]:
        """Run one command, and return its sequel. If it fails, say why and end its line."""
        try:
            sequel = yield from run_command(self._request(keyboard, typed))
            sequel = yield from self._follow(keyboard, sequel)
        except DeclinedError as declined:
            keyboard.unrun.clear()
            yield Said([str(declined)], "faint")
        except StoppedWork:
            if self.audience.is_script:
                raise
            keyboard.unrun.clear()
            yield Refused("stopped")
        except RummyError as error:
            yield from self._refuse(keyboard, typed.text, error)
        else:
            keyboard.done.append(typed.text)
            return sequel
        return None

    def _refuse(self, keyboard: Keyboard, text: str, error: RummyError) -> Steps[None]:
        """Report a command's error and how far its line got, and drop the rest of that line."""
        message = str(error)
        if keyboard.done or keyboard.unrun:
            message += f" (done: {'; '.join(keyboard.done) or 'nothing'}; stopped at: {text})"
        keyboard.unrun.clear()
        for warning in self.policy.game.take_warnings() if self.policy else []:
            self._post(Warned(warning), self.keyboards)
        yield Refused(message, error.choices if isinstance(error, AmbiguousMoveError) else [])

    def _follow(self, keyboard: Keyboard, sequel: Sequel | None) -> Steps[Sequel | None]:
        """Carry out a sequel that is a change of display. Return any other, for the program."""
        if not isinstance(sequel, DisplayChosen):
            return sequel
        yield sequel
        yield from self._catch_up(keyboard)
        return None

    def _catch_up(self, keyboard: Keyboard) -> Steps[None]:
        """Yield the events that bring an empty screen up to date."""
        if self.policy is not None:
            yield from self.policy.current_state(self._seat_of(keyboard))

    def _request(self, keyboard: Keyboard, typed: TypedCommand) -> Request:
        """Bundle a command with who typed it and at what moment of the game."""
        seat = self._seat_of(keyboard) if self.audience.plays_every_seat else keyboard.typist
        return Request(typed, seat, keyboard.role, self._moment(seat), self.policy)

    def _moment(self, seat: int) -> Moment:
        """Return where the sitting stands for one seat, such as its own turn or after the game."""
        stop = self._program.stopped_at
        if not isinstance(stop, Wait):
            return Moment.OTHERS_TURN
        if stop.is_question:
            return Moment.QUESTION
        if stop.kind is Awaited.GUESTS:
            return Moment.BEFORE_GAME
        if stop.kind is Awaited.NEXT_GAME:
            return Moment.AFTER_GAME
        return Moment.OWN_TURN if stop.seat == seat else Moment.OTHERS_TURN

    def _task_of(self, keyboard: Keyboard) -> Task:
        """Return the task that this keyboard is dealing with: its command, or else the program."""
        return keyboard.tasks[-1] if keyboard.tasks else self._program

    def _seat_of(self, keyboard: Keyboard) -> int:
        """Return the keyboard's own seat, or for the only keyboard the seat that is waited for."""
        stop = self._program.stopped_at
        return stop.seat if keyboard.seat is None and isinstance(stop, Wait) else keyboard.typist

    def _wait_for(self, keyboard: Keyboard) -> Wait:
        """Return the wait to show at a keyboard, with the commands that its person has."""
        wait = self._task_of(keyboard).question() or self._program_wait(keyboard)
        commands = usable_commands(self._request(keyboard, TypedCommand("", "", "")))
        return replace(wait, commands=[command.name for command in commands])

    def _program_wait(self, keyboard: Keyboard) -> Wait:
        """Return what the program is waiting for, as this keyboard is to see it."""
        assert isinstance(self._program.stopped_at, Wait)
        return self._program.stopped_at

    def _keyboards_following_game(self) -> list[Keyboard]:
        """Return the keyboards to which the program's events go."""
        return self.keyboards

    def _post_wait(self, keyboard: Keyboard, wait: Wait) -> None:
        keyboard.posted_wait = wait
        keyboard.connection.post(wait)

    def _post(self, event: Event, keyboards: list[Keyboard]) -> None:
        """Post an event to those of the keyboards that may see it."""
        if isinstance(event, Aside) and self.audience.is_script:
            return
        for keyboard in keyboards:
            is_for_seat = event.seat is None or keyboard.seat in (None, event.seat)
            is_private = isinstance(event, Warned) and Role.GUEST in keyboard.role
            if is_for_seat and not is_private:
                keyboard.connection.post(event)
