"""A table whose people are in different places: who is connected, and what each may send.

A `Link` is all that one person's front end is given. It carries only that seat's events.
"""

import re
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from random import Random

from rummy_cli.bots.roster import OFFERED_LEVELS, level_of
from rummy_cli.engine.players import Kind
from rummy_cli.engine.view import Bot
from rummy_cli.notation.plain_text import plain
from rummy_cli.seating.bot_factory import make_bot
from rummy_cli.sitting import events
from rummy_cli.sitting.commands import COMMANDS, command_in, help_line
from rummy_cli.sitting.controller import Controller
from rummy_cli.sitting.dispatch import split_commands
from rummy_cli.sitting.events import (
    LEAVING_WORDS,
    Awaited,
    Connection,
    Event,
    Refused,
    Said,
    Talked,
    Wait,
)
from rummy_cli.sitting.hosted_games import HostedGames, own_review
from rummy_cli.sitting.live_game import Audience
from rummy_cli.support.errors import RummyError
from rummy_cli.support.wording import is_pronoun, listed, printable, quoted

HOST = 0
LONGEST_LINE, LONGEST_NAME = 500, 20
MODES = ("prompt", "keys", "plain")

# A guest may use these commands of the game, and no others.
_ALLOWED = (
    *("draw", "take", "meld", "layoff", "discard", "undo"),
    *("sort", "move", "hand", "table", "pile", "score", "rules", "help"),
)
_MOST_TALK_KEPT = 100
_HINTS = ("hint", "odds")
_OWN_HELP = {
    "say": "say TEXT                talk to the table",
    "keys": "keys, prompt, plain     a full screen; this prompt; for a screen reader",
    "quit": "quit             q exit leave; Ctrl-D does too",
}
_HOSTS_HELP = {
    "standin": "standin 2 [hard]        a bot plays that seat until its guest is back",
    "codes": "codes                   how guests join",
}


class Link(Connection):
    """One person's connection. The room fills it from any thread, and one front end empties it."""

    def __init__(self, room: "Room", seat: int) -> None:
        super().__init__()
        self.seat, self._room = seat, room
        self.is_dismissed = False
        self.posted_wait: Wait | None = None  # None once the person has answered it.
        # It is called before each line is sent, and may sleep to limit a guest's rate.
        self.throttle: Callable[[str], None] = lambda line: None
        self._posted: deque[Event | Wait | None] = deque()  # None ends the front end.
        self._talk: deque[Talked] = deque(maxlen=_MOST_TALK_KEPT)  # It waits for no score sheet.

    def post(self, *items: Event | Wait | None) -> None:
        for item in items:
            if isinstance(item, Talked):
                self._talk.append(item)
            else:
                self._posted.append(item)
        self.on_news()

    def has_news(self) -> bool:
        return bool(self._talk) or self._may_go_on()

    def events(self) -> Iterator[Event]:
        while self.has_news():
            item = self._posted.popleft() if self._may_go_on() else self._talk.popleft()
            if isinstance(item, Event):
                yield item
            else:
                self.waiting, self.is_over = item, item is None

    def send(self, seat: int, line: str) -> Iterator[Event]:
        is_reading, word = self._is_reading_the_score(), plain(line).partition(" ")[0]
        if not (is_reading and word == "say"):
            self.waiting = Wait(Awaited.OTHERS, seat)  # Until the room says otherwise.
        if not is_reading or word in ("say", *LEAVING_WORDS):
            self.throttle(line)
            self._room.receive(self, line)
        return self.events()

    def _may_go_on(self) -> bool:
        return bool(self._posted) and not self.is_over and not self._is_reading_the_score()

    def _is_reading_the_score(self) -> bool:
        """Each person reads a score sheet in their own time, and holds nobody up."""
        is_at_sheet = self.waiting is not None and self.waiting.kind is Awaited.NEXT_DEAL
        return is_at_sheet and not self.is_dismissed


class Room:
    """The first game begins once every guest has arrived, or has a stand-in."""

    def __init__(self, games: HostedGames, hints: bool) -> None:
        self.invitation: list[str] = []  # How guests join, for the host's eyes.
        self.failure: BaseException | None = None  # What closed the table, if an error did.
        self.modes: dict[int, str] = {}  # How each seat's table is shown, if not at the prompt.
        self._games, self._hints = games, hints
        self._table: Controller | None = None
        self._links: dict[int, Link] = {}
        self._stand_ins: dict[int, Bot] = {}
        self._is_closed = self._is_asked_to_close = False
        self._lock = threading.RLock()

    def join(self, seat: int, name: str) -> Link:
        """A second connection takes the seat over. A seat keeps the name that it began with."""
        with self._lock:
            if self._is_closed:
                raise RummyError("the host has closed the table")
            if seat != HOST and self._table is None and not self._games.is_resumed:
                self._games.rename(seat, self._checked_name(seat, name))
            if earlier := self._links.pop(seat, None):
                self._dismiss(earlier, "Another connection has taken this seat.")
            self._stand_ins.pop(seat, None)
            self._tell_all(f"{self._name(seat)} {'is back' if self._table else 'has arrived'}.")
            link = self._links[seat] = Link(self, seat)
            self.show_afresh(link)
            return link

    def show_afresh(self, link: Link) -> None:
        """A front end has just started on this link."""
        with self._lock:
            link.is_over, link.posted_wait = False, None
            if self._links.get(link.seat) is not link:
                return
            seat = link.seat
            if self._table is None:
                link.post(events.LeftGame(), Said(self.invitation if seat == HOST else []))
            has_keys = self._table is not None and self.modes.get(seat) == "keys"
            how = "Press ? for the keys" if has_keys else "Type help for the commands"
            link.post(Said([f"You are {self._name(seat)}, in seat {seat + 1}. {how}."], "note"))
            link.post(*self._table.state_for(seat) if self._table else ())
            self._play_on()

    def drop(self, link: Link, how: str = "has lost the connection") -> None:
        with self._lock:
            if self._links.get(link.seat) is link:
                del self._links[link.seat]
                self._dismiss(link, "The same code brings you back.")
                self._tell_all(f"{self._name(link.seat)} {how}. The table waits for them.")
                if host := self._links.get(HOST):
                    advice = f"Their code still works. For a bot meanwhile: standin {link.seat + 1}"
                    host.post(Said([advice], "note"))
                self._play_on()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            while self._table is not None and self._table.waiting is not None:
                self._deliver(self._table.send(self._table.waiting.seat, "quit"))
            while self._links:
                self._dismiss(self._links.popitem()[1], "The table is closed.")

    def receive(self, link: Link, line: str) -> None:
        with self._lock:
            wants_review = plain(line) in ("r", "review") and self._is_between_games()
            finished = self._games.state
        if wants_review:  # It takes seconds, so it is made outside the lock.
            link.post(events.LeftGame(), own_review(finished, link.seat), events.BackToGame())
        with self._lock:
            if self._links.get(link.seat) is link:
                link.posted_wait = None
                try:
                    self._act_on(link, "" if wants_review else line)
                except RummyError as error:
                    link.post(Refused(str(error)))
                self._play_on()

    def _act_on(self, link: Link, line: str) -> None:
        seat, wait = link.seat, self._table.waiting if self._table else None
        word, _, rest = line.strip().partition(" ")
        word, answer = plain(word), plain(line)
        self._is_asked_to_close &= seat != HOST or answer in LEAVING_WORDS
        if len(line) > LONGEST_LINE:
            raise RummyError(f"a line may have {LONGEST_LINE} characters at most")
        if word == "say":
            self._say(seat, rest.strip())
        elif wait is not None and wait.seat == seat and wait.kind is Awaited.YES_OR_NO:
            self._send(seat, line)
        elif answer in LEAVING_WORDS:
            self._leave(link)
        elif answer in MODES:
            self.modes[seat] = answer
            link.post(events.LeftGame(), None)
        elif answer in ("help", "h", "?"):
            link.post(Said(self._help(seat)))
        elif word in _HOSTS_HELP and seat != HOST:
            raise RummyError(f"only the host can use {word}")
        elif word == "codes":
            link.post(Said(self.invitation))
        elif word == "standin":
            self._stand_in(*plain(rest).split()[:2])
        elif answer:
            self._pass_to_the_game(seat, line)

    def _leave(self, link: Link) -> None:
        if link.seat != HOST:
            self.drop(link, "has left")
        elif len(self._links) > 1 and not self._is_asked_to_close:
            self._is_asked_to_close = True
            raise RummyError("that would close the table for everybody. To do so, quit once more")
        else:
            self.close()

    def _say(self, seat: int, text: str) -> None:
        if not text:
            raise RummyError("say what? For example: say well played")
        self._deliver([Talked([f"{self._name(seat)} says: {printable(text)}"], "note")])

    def _pass_to_the_game(self, seat: int, line: str) -> None:
        if self._table is None:
            raise RummyError("the game begins when everybody is here. Meanwhile, say TEXT talks")
        if self._is_between_games():
            if plain(line) not in ("a", "again"):
                raise RummyError(
                    "again deals another game, review shows your play, and quit leaves"
                )
            self._tell_all(f"{self._name(seat)} deals another game.")
            self._send(HOST, "again")
            return
        if plain(line) in ("again", "review"):
            raise RummyError(f"{plain(line)} is for when a game is over")
        for text in split_commands(line):
            if (found := command_in(text)) and found.name not in self._commands(seat):
                where = "inside a line" if found.name == "quit" else "at this table"
                raise RummyError(f"{found.name} cannot be used {where}")
        self._send(seat, line)

    def _stand_in(self, number: str = "", level: str = "normal") -> None:
        away = {str(seat + 1): seat for seat in self._games.guests if seat not in self._links}
        if not away:
            raise RummyError("every guest is here, so nobody needs a stand-in")
        if number not in away:
            raise RummyError(f"write standin SEAT [LEVEL], for seat {listed(away, 'or')}")
        if level_of(Kind(level)) is None:
            raise RummyError(f"{quoted(level)} is no level: there are {listed(OFFERED_LEVELS)}")
        self._stand_ins[away[number]] = make_bot(Kind(level), Random())
        self._tell_all(f"A bot ({level}) plays for {self._name(away[number])} until they are back.")

    def _play_on(self) -> None:
        """Answer what needs no person, and then tell each person what is awaited."""
        if self._table is None and not self._absent() and not self._is_closed:
            self._table = Controller(self._games.play, Audience.OWN_SCREENS)
            self._deliver([events.BackToGame()])
            self._deliver(self._table.events())
        while self._table is not None and (wait := self._table.waiting) is not None:
            if wait.kind is Awaited.NEXT_DEAL:
                for link in self._links.values():
                    link.posted_wait = wait
                    link.post(wait)
                self._send(wait.seat, "")
            elif wait.seat in self._stand_ins:
                self._play_for(wait)
            else:
                break
        for seat, link in self._links.items():
            if (wait := self._wait_for(seat)) != link.posted_wait:
                if link.posted_wait is not None and wait.kind is Awaited.MOVE:
                    link.post(events.YourTurn())
                link.posted_wait = wait
                link.post(wait)

    def _play_for(self, wait: Wait) -> None:
        """A question that the guest left open is declined. The tutor has no say over a bot."""
        if wait.kind is Awaited.YES_OR_NO:
            self._send(wait.seat, "no")
            return
        view = self._games.state.rounds[-1].views[wait.seat]
        self._send(wait.seat, str(self._stand_ins[wait.seat].choose(view)))
        if self._table and self._table.waiting and self._table.waiting.kind is Awaited.YES_OR_NO:
            self._send(wait.seat, "yes")

    def _wait_for(self, seat: int) -> Wait:
        wait = self._table.waiting if self._table else None
        commands = [*self._commands(seat), "say"]
        if wait is not None and (wait.seat == seat or wait.kind is Awaited.NEXT_GAME):
            return replace(wait, seat=seat, commands=commands)
        awaited = self._absent() if wait is None else [wait.seat]
        away = " to join" if wait is None else " (away)"
        names = [self._name(each) + ("" if each in self._links else away) for each in awaited]
        advice = [f"Waiting for {listed(names or ['the host'])}", "say TEXT: talk", "help"]
        return Wait(Awaited.OTHERS, seat, advice=advice, commands=commands)

    def _send(self, seat: int, line: str) -> None:
        assert self._table is not None
        self._deliver(self._table.send(seat, line))

    def _deliver(self, news: Iterable[Event]) -> None:
        """An error in the game, such as a bot's, closes the table. Only the host is told why."""
        try:
            for event in news:
                if isinstance(event, events.Moved) and event.moves[0].seat in self._stand_ins:
                    event = replace(event, is_bots=True)
                is_private = isinstance(event, events.Warned)  # It may name the host's files.
                for seat, link in self._links.items():
                    is_for_seat = seat == HOST if is_private else event.seat in (None, seat)
                    if is_for_seat and not isinstance(event, events.Thinking):
                        link.post(event)
        except (Exception, KeyboardInterrupt) as error:
            self.failure = error
            self.close()

    def _dismiss(self, link: Link, why: str) -> None:
        link.is_dismissed = True
        link.post(events.LeftGame(), Said([why]), None)

    def _tell_all(self, line: str) -> None:
        self._deliver([Said([line], "note")])

    def _commands(self, seat: int) -> list[str]:
        return [*_ALLOWED, *(_HINTS if self._hints else ()), *(["save"] if seat == HOST else ())]

    def _help(self, seat: int) -> list[str]:
        lines = [help_line(each) for each in COMMANDS if each.name in self._commands(seat)]
        return [*lines, *(_HOSTS_HELP.values() if seat == HOST else ()), *_OWN_HELP.values()]

    def _is_between_games(self) -> bool:
        wait = self._table.waiting if self._table else None
        return wait is not None and wait.kind is Awaited.NEXT_GAME

    def _absent(self) -> list[int]:
        seats = [HOST, *self._games.guests]
        return [seat for seat in seats if seat not in self._links and seat not in self._stand_ins]

    def _name(self, seat: int) -> str:
        return self._games.state.names()[seat]

    def _checked_name(self, seat: int, name: str) -> str:
        name = " ".join(name.split())
        if is_pronoun(name):
            raise RummyError(f"join under your own name: the others would misread {quoted(name)}")
        if not re.fullmatch(rf"\w[\w .'-]{{0,{LONGEST_NAME - 1}}}", name):
            raise RummyError(f"join under your own name, of up to {LONGEST_NAME} letters or digits")
        others = [plain(other) for at, other in enumerate(self._games.state.names()) if at != seat]
        if plain(name) in others:
            raise RummyError(f"somebody here is already called {name}: join under another name")
        return name
