"""The one loop that strings games together, for one keyboard and for a hosted table alike."""

import shlex
import sys
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from rummy_cli.bots.roster import is_built_in, rating_of
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.players import Kind
from rummy_cli.sitting.audience import Audience, Role
from rummy_cli.sitting.commands import command_in
from rummy_cli.sitting.commands.request import Sequel, Then
from rummy_cli.sitting.controller import Controller
from rummy_cli.sitting.events import Aside, Event, KeysOffered, Said, Welcomed
from rummy_cli.sitting.game_flow import play_game
from rummy_cli.sitting.live_game import LiveGame
from rummy_cli.sitting.new_games import NextGame, following_game, hosted_rematch
from rummy_cli.sitting.policy import Policy, Tutor
from rummy_cli.sitting.waits import Awaited, Reply, Steps, Wait
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.data_folder import new_save_path
from rummy_cli.storage.rating import rated_games, why_unrated
from rummy_cli.storage.record import Record
from rummy_cli.storage.results import count_waiting, give_identity
from rummy_cli.storage.saved_games import command_for
from rummy_cli.support.errors import RummyError
from rummy_cli.support.machine import fresh_seed
from rummy_cli.support.wording import listed
from rummy_cli.transcript.tags import is_own_rival

# What is offered after a game, to whoever has that command.
_AFTER_GAME = [
    Reply("Again", "again", "a"),
    Reply("Review", "review", "r"),
    Reply("Practice", "practice", "p"),
    Reply("Rival", "rival", "v"),
    Reply("New", "new", "n"),
]
_LEAVE = Reply("Leave", "quit", "l")


@dataclass
class Sitting:
    """A person's games in a row, with the reviews and puzzles between them."""

    autosave: Autosave
    named: list[Kind] = field(default_factory=list)  # The only custom bots that may play again.
    strictness: str | None = None  # The tutor's, or None if there is no tutor.
    remarks: Iterable[str] = ()  # What to say once, under the next game's first table.

    def run(self, loop: GameLoop, controller: Controller) -> Steps[None]:
        """Play the game in `loop`, and then each game that is asked for, until the people leave."""
        audience = controller.audience
        if audience.keeps_games:
            count_waiting(self.autosave.record)
        while True:
            if audience.keeps_games:
                give_identity(loop.game)
            game = LiveGame(loop, audience, self.autosave)
            sequel = yield from self._play_to_the_end(controller, game)
            check_saved(game)
            if not isinstance(sequel, NextGame):
                yield farewell(game)
                return
            self.remarks = self._remarks_on_leaving(game, sequel)
            loop = self.deal(sequel, audience, game.state)

    def deal(self, wanted: NextGame, audience: Audience, last: GameState | None = None) -> GameLoop:
        """Deal the game that follows `last`, and let the autosave follow it."""
        if wanted.dismisses_tutor:
            self.strictness = None
        if last is not None and audience.has_own_screens:
            loop = hosted_rematch(last, self.named)
        else:
            loop = following_game(wanted, last, self.named, self.autosave.record)
        self.autosave.close()
        if audience.keeps_games:
            self.autosave.add(new_save_path())
        return loop

    def _play_to_the_end(self, controller: Controller, game: LiveGame) -> Steps[Sequel | None]:
        """Play one game and what follows it, until another game is chosen or the people leave."""
        policy = Tutor(game, self.strictness) if self.strictness else Policy(game)
        began = time.time()
        sequel = yield from play_game(controller, policy, self._opening_remarks(game))
        if policy.is_over() and not game.audience.has_own_screens:
            yield Aside([_rating_news(game.state, self.autosave.record, began)])
        while sequel is None:
            sequel = yield _what_next(game)
            if sequel is Then.PRACTISE:
                yield from _practise(controller, policy)
                sequel = None
        return sequel

    def _opening_remarks(self, game: LiveGame) -> Iterator[Event]:
        """Yield what is said under the first table. A newcomer is told how to play, once."""
        record, seat = self.autosave.record, game.first_seat
        if game.audience.keeps_games:
            settings = record.settings()
            for setting, event in (("welcomed", Welcomed), ("told_of_keys", KeysOffered)):
                if setting not in settings:
                    record.remember(setting, "yes")
                    yield event(seat=seat)
        for remark in chain(self.remarks, _about_own_rival(game.state)):
            yield Said([remark], "note", seat=seat)

    def _remarks_on_leaving(self, game: LiveGame, wanted: NextGame) -> list[str]:
        """Return what to say in the next game about the one that is being left."""
        remarks = []
        if game.audience.keeps_games and game.state.winner is None and self.autosave.paths:
            remarks.append("The game that you left is saved: rummy games lists it.")
        if wanted.dismisses_tutor and self.strictness:
            remarks.append("The tutor has left, so that you can be rated.")
        return remarks


def _what_next(game: LiveGame) -> Wait:
    """Return the wait after a game. Enter alone leaves, unless that would disturb other people."""
    role = game.audience.owner
    choices = [each for each in _AFTER_GAME if _has_command(role, each.line)]
    words = [each.line for each in choices]
    if game.audience.has_own_screens:
        question, default = f"What next: {listed([*words, _LEAVE.line], 'or')}?", ""
    else:
        question, default = f"What next: {listed(words, 'or')}? (Enter leaves):", _LEAVE.line
    return Wait(
        Awaited.NEXT_GAME,
        game.first_seat,
        question,
        [*choices, _LEAVE],
        default,
        script_answer=Then.LEAVE,
    )


def _has_command(role: Role, name: str) -> bool:
    command = command_in(name)
    return command is not None and bool(command.who & role)


def _practise(controller: Controller, finished: Policy) -> Steps[None]:
    """Set puzzles, beginning with the finished game's mistakes, and then show that game again."""
    from rummy_cli.sitting.practice import practise  # These load numpy.
    from rummy_cli.study.puzzle_queue import PuzzleQueue

    game = finished.game
    game.save()  # The file may have been moved since the game ended.
    queue = PuzzleQueue(game.autosave.record, game.autosave.paths[-1:], None, fresh_seed())
    yield from practise(queue, controller)
    controller.begin_game(finished)
    yield from finished.current_state(game.first_seat)


def _about_own_rival(game: GameState) -> Iterator[str]:
    """Yield a sentence on the rival's strength, if a rival took the person's rating."""
    seats = [seat for seat in range(len(game.players)) if is_own_rival(game, seat)]
    if seats:
        rating, reason = rating_of(game.players[seats[0]].kind), why_unrated(game)
        yield f"Your rival plays at {rating}." + (f" Not rated: {reason}." if reason else "")


def _rating_news(game: GameState, record: Record, began: float) -> str:
    """Say what the game that has just ended did to the rating. Play last `began` at that time."""
    if reason := why_unrated(game):
        return f"Not rated: {reason}."
    entries = record.entries()
    for entry, before, after in rated_games(entries):
        if entry.game_id == game.tags["id"] and entry.finished_at >= began:
            value, (low, high) = round(after.value), after.interval
            change = value - round(before.value)
            return f"Your rating: {value} ({change:+}), likely between {low} and {high}."
    if any(entry.game_id == game.tags["id"] for entry in entries):
        return "Not rated: this game has been finished before, and counts once."
    return "This game will be rated once the record can be written."


def check_saved(game: LiveGame) -> None:
    """Raise an error if a script's game could not be saved, since nobody reads its warnings."""
    if game.audience.is_script and game.autosave.has_lost_moves:
        raise RummyError("the game was not saved")


def farewell(game: LiveGame) -> Event:
    """Return the last words to whoever owns the game's save: how to come back to it."""
    return Aside([_way_back(game.state, game.autosave)], seat=game.first_seat)


def _way_back(state: GameState, autosave: Autosave) -> str:
    if not autosave.paths:
        return "This game was not saved."
    # A file outside the data folder is found through the record, which may be what failed.
    file = _shell_word(autosave.paths[-1]) if autosave.record.failed else ""
    if state.winner is not None:
        return f"To see what was better, and how much was luck: rummy analyze {file or 'last'}"
    bots = dict.fromkeys(
        _shell_word(kind.text) for _, kind in state.players if not is_built_in(kind)
    )
    return f"Saved. To continue: {' '.join(['rummy', command_for(state), *bots])} --resume {file}"


def _shell_word(word: Path | str) -> str:
    """Quote a word for this system's shell."""
    return f'"{word}"' if sys.platform == "win32" else shlex.quote(str(word))
