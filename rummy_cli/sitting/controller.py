"""The one controller: it takes a line from a seat, and gives back events and what it waits for.

It alone knows whose turn follows, when bots move, and when to deal, save and ask. It knows nothing
of terminals, widths or clocks, and never blocks on a read.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from rummy_cli.sitting.announcements import game_result
from rummy_cli.sitting.commands import DeclinedError, Request, command_in, show_table
from rummy_cli.sitting.dispatch import dispatch, split_commands
from rummy_cli.sitting.events import (
    Awaited,
    Connection,
    Dealt,
    Event,
    GameEnded,
    Moved,
    Refused,
    RoundEnded,
    Said,
    Shown,
    Steps,
    Thinking,
    Wait,
    Warned,
    answer_to,
)
from rummy_cli.sitting.live_game import Audience
from rummy_cli.sitting.policy import Policy
from rummy_cli.support.errors import AmbiguousMoveError, RummyError
from rummy_cli.support.wording import possessive

# What a sitting consists of, such as games, the lesson or puzzles. It calls `Controller.play`.
Course = Callable[["Controller"], Steps[None]]

_TYPED_BY_SCRIPTS = (Awaited.MOVE, Awaited.ENTRY)


class Controller(Connection):
    def __init__(self, course: Course, audience: Audience) -> None:
        super().__init__()
        self.audience = audience
        self.unrun: deque[str] = deque()  # The rest of the last line's commands.
        self._done: list[str] = []
        self._typist = 0  # The seat that sent that line.
        self._steps = course(self)
        self._answer: str | None = None
        self._policy: Policy | None = None  # That of the latest game.
        self._have_seen_deal: set[int] = set()
        self._screen_holder: int | None = None  # Who has a shared screen to themselves.

    def events(self) -> Iterator[Event]:
        """Go on until the next wait. Nothing happens before its event is asked for."""
        while self.waiting is None and not self.is_over:
            answer, self._answer = self._answer, None
            try:
                step = next(self._steps) if answer is None else self._steps.send(answer)
            except StopIteration:
                self.is_over = True
                return
            if isinstance(step, Event):
                yield step
            elif self.audience is Audience.SCRIPT and step.kind not in _TYPED_BY_SCRIPTS:
                self._answer = "yes"  # A script is never asked a question.
            else:
                self.waiting = step

    def send(self, seat: int, line: str) -> Iterator[Event]:
        if self.waiting is None or self.waiting.seat != seat:
            return iter([*self._out_of_turn(seat, line)])
        self.waiting, self._answer = None, line
        return self.events()

    def state_for(self, seat: int) -> Iterator[Event]:
        """The events that bring a person who has just connected up to date."""
        if self._policy is not None:
            game, scene = self._policy.game, self._policy.game.scene(seat)
            yield Dealt()
            yield Moved(scene, scene.recent, is_bots=False)
            if game.state.winner is None:
                yield Shown(scene)
            else:
                yield RoundEnded(scene, game.round.laid_open())
                yield GameEnded(game_result(game.state))

    def play(self, policy: Policy, remarks: Iterable[str] = ()) -> Steps[None]:
        """One game, until it ends or a person leaves it. `remarks` follow the first table."""
        game, self._policy, self._screen_holder = policy.game, policy, None
        remarks = iter(remarks)
        self._have_seen_deal.clear()
        game.take_seats()
        try:
            yield Dealt()
            yield from self._tell_news(policy)
            while not game.is_left and not policy.is_over():
                if game.state.needs_deal() and policy.deals_cards:
                    yield from self._deal(policy)
                elif game.is_bots_turn():
                    yield Thinking()
                    game.let_bot_move()
                elif self.unrun:
                    yield from self._run(policy, self.unrun.popleft())
                else:
                    yield from self._read_line(policy, remarks)
                yield from self._tell_news(policy)
            game.save()  # The file may have been touched since the last move.
        except (Exception, KeyboardInterrupt):  # A move may be half made, so nothing is saved.
            yield from map(Warned, game.take_warnings())
            raise
        self._drop_typing_ahead()
        yield from map(Warned, game.take_warnings())

    def _tell_news(self, policy: Policy) -> Steps[None]:
        game = policy.game
        if policy.is_silent():
            return
        yield from game.news()
        if game.has_just_been_scored():
            self._screen_holder = None  # Everybody looks at the score sheet.
            self._drop_typing_ahead()
            for seat in game.viewers():
                yield RoundEnded(game.scene(seat), game.round.laid_open(), seat=seat)
            yield Said(policy.after_round(), "note")
            if game.state.winner is not None:
                yield GameEnded(game_result(game.state))

    def _drop_typing_ahead(self) -> None:
        """A person typed those commands for a hand that is gone. A script knows what comes."""
        if self.audience is not Audience.SCRIPT:
            self.unrun.clear()

    def _deal(self, policy: Policy) -> Steps[None]:
        game = policy.game
        yield from map(Warned, game.take_warnings())
        wait = Wait(
            Awaited.NEXT_DEAL, game.first_seat, "the next deal", may_skip=not policy.after_round()
        )
        game.is_left = (yield from answer_to(wait)) is None
        if not game.is_left:
            self._have_seen_deal.clear()
            game.deal()

    def _read_line(self, policy: Policy, remarks: Iterator[str]) -> Steps[None]:
        game, seat = policy.game, policy.game.seat_to_type()
        if game.shares_screen and seat != self._screen_holder:
            whose = f"{possessive(game.names[seat])} hand"
            game.is_left = (yield from answer_to(Wait(Awaited.HAND_OVER, seat, whose))) is None
            self._screen_holder = seat
            return
        for viewer in game.viewers():
            # A person who is waiting sees the table once a round, and each move as it is told.
            if viewer in game.stale and (viewer == seat or viewer not in self._have_seen_deal):
                self._have_seen_deal.add(viewer)
                yield from show_table(policy, viewer)
        yield from (Said([remark], "note", seat=seat) for remark in remarks)
        yield from map(Warned, game.take_warnings())
        kind = Awaited.MOVE if game.is_turn_of(seat) else Awaited.ENTRY
        line = yield Wait(kind, seat, advice=policy.advice(seat))
        self.unrun, self._done, self._typist = deque(split_commands(line)), [], seat

    def _run(self, policy: Policy, text: str) -> Steps[None]:
        game, seat = policy.game, policy.game.seat_to_type()
        try:
            if seat != self._typist and self.audience is not Audience.SCRIPT:
                raise RummyError(f"it is {possessive(game.names[seat])} turn now")
            yield from dispatch(Request(policy, seat, text, self.on_progress))
        except DeclinedError:
            self.unrun.clear()
            yield Said(["Not played."], "faint", seat=seat)
        except RummyError as error:
            is_chain = bool(self._done or self.unrun)
            report = f" (done: {'; '.join(self._done) or 'nothing'}; stopped at: {text})"
            self.unrun.clear()
            yield from map(Warned, game.take_warnings())
            choices = error.choices if isinstance(error, AmbiguousMoveError) else []
            yield Refused(f"{error}{report if is_chain else ''}", choices, seat=self._typist)
        else:
            self._done.append(text)

    def _out_of_turn(self, seat: int, line: str) -> Iterator[Event]:
        """A seat that is not waited for may still arrange its hand and look at the table."""
        policy = self._policy
        try:
            for text in split_commands(line):
                found = command_in(text)
                if policy is None or policy.is_over() or self.waiting is None:
                    raise RummyError("no game is in play just now")
                if found is None or not found.is_for_any_time:
                    whose = possessive(policy.game.names[self.waiting.seat])
                    raise RummyError(f"it is {whose} turn now")
                policy.game.stale.discard(seat)
                steps = [*dispatch(Request(policy, seat, text, self.on_progress))]
                steps += show_table(policy, seat) if seat in policy.game.stale else ()
                yield from (step for step in steps if isinstance(step, Event))
        except RummyError as error:
            yield Refused(str(error), seat=seat)
