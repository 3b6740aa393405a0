"""The one loop that strings games together, for one keyboard and for a hosted table alike."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.players import Kind
from rummy_cli.notation.parser import TypedCommand
from rummy_cli.sitting import rated_play
from rummy_cli.sitting.audience import Audience, Role
from rummy_cli.sitting.commands import command_in
from rummy_cli.sitting.commands.request import Resume, Sequel, Then, Tutoring
from rummy_cli.sitting.controller import Controller
from rummy_cli.sitting.daily import choose_attempt, daily_remarks, daily_result
from rummy_cli.sitting.events import Aside, Event, KeysOffered, Refused, Said, Welcomed
from rummy_cli.sitting.farewell import check_saved, farewell
from rummy_cli.sitting.game_flow import play_game
from rummy_cli.sitting.live_game import LiveGame
from rummy_cli.sitting.new_games import (
    NextGame,
    check_resumable,
    following_game,
    hosted_rematch,
    own_name,
    resumed_game,
    with_rivals_rated_afresh,
)
from rummy_cli.sitting.policy import Policy, Tutor
from rummy_cli.sitting.waiting import suggestions
from rummy_cli.sitting.waits import Awaited, Reply, Steps, Wait
from rummy_cli.storage.autosave import Autosave, check_not_in_play
from rummy_cli.storage.catch_up import catch_up
from rummy_cli.storage.commitment import note_chosen_seed, set_mode
from rummy_cli.storage.data_folder import is_automatic_save, new_save_path, place_of, player_name
from rummy_cli.storage.rating import why_unrated
from rummy_cli.storage.results import counted_day, give_identity
from rummy_cli.storage.saved_games import is_begun, subcommand_for, unsettled_game
from rummy_cli.storage.settings import setting
from rummy_cli.study.daily import daily_game
from rummy_cli.support.errors import RummyError
from rummy_cli.support.machine import fresh_seed
from rummy_cli.support.wording import listed
from rummy_cli.transcript.tags import daily_date, is_finished

# What is offered after a game, to whoever has that command.
_AFTER_GAME = [
    Reply("Again", "again", "a"),
    Reply("Review", "review", "r"),
    Reply("Practice", "practice", "p"),
    Reply("Rival", "rival", "v"),
    Reply("New", "new", "n"),
]
_AFTER_DAILY = [each for each in _AFTER_GAME if each.line in ("review", "practice", "new")]
_LEAVE = Reply("Leave", "quit", "l")


@dataclass
class Sitting:
    """A person's games in a row, with the reviews, puzzles and lessons between them."""

    autosave: Autosave
    # The opponents named on the command line, which are the only custom bots that may play again.
    named: list[Kind] = field(default_factory=list)
    strictness: str | None = None  # The tutor's, or None if there is no tutor.
    remarks: Iterable[str] = ()  # What to say once, under the next game's first table.
    is_reseeded: bool = False  # Whether the first game is resumed with a seed that was chosen.
    suggests: bool = False  # Whether to say, under the first table, what else is waiting.

    def run(self, loop: GameLoop, controller: Controller) -> Steps[None]:
        """Play the game in `loop`, and then each game that is asked for, until the people leave."""
        audience = controller.audience
        if self.is_reseeded:
            if not (yield from rated_play.agrees_to_help(loop.game, "a chosen seed")):
                yield Said(["The game stays as it was. Resume it without --seed."])
                return
            note_chosen_seed(loop.game)
        while admitted := (yield from self._admit(loop, audience)):
            game = LiveGame(admitted, audience, self.autosave)
            following = yield from self._stay_at(controller, game)
            if following is None:
                game.save()  # A disk that was full may have room by now.
                check_saved(game)
                yield farewell(game)
                return
            loop = following

    def run_daily(self, day: date, save: Path | None, controller: Controller) -> Steps[None]:
        """Run `rummy daily`. The attempt is also saved to `save`, if that is given."""
        if loop := (yield from self._open_daily(day, save, controller.audience)):
            yield from self.run(loop, controller)

    def deal(self, wanted: NextGame, audience: Audience, last: GameState | None = None) -> GameLoop:
        """Deal the game that follows `last`. Unless a script plays, give it a new save file."""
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

    def _admit(self, loop: GameLoop, audience: Audience) -> Steps[GameLoop | None]:
        """Give a game its id and mode, and return the game to play, or None if the person leaves.

        If it is a new rated game and an earlier one was left unfinished, the person must first
        resign that one, or continue it instead.
        """
        if not audience.keeps_games:
            return loop
        game, record = loop.game, self.autosave.record
        is_new = "id" not in game.tags
        catch_up(record)
        give_identity(game)
        set_mode(game, rated_play.is_casual(record), is_new)
        is_rated = why_unrated(game) is None and not self._strictness_in(game)
        left = unsettled_game(record) if is_new and is_rated else None
        if left is None:
            return loop
        check_not_in_play(left.path)
        choice = yield from rated_play.ask_how_to_settle(left.game)
        if choice == rated_play.RESIGN:
            self.remarks = [rated_play.resign_left_game(left, record)]
            return with_rivals_rated_afresh(loop, record)
        if choice == rated_play.CONTINUE:
            self.remarks = []
            named = [path for path in self.autosave.paths if not is_automatic_save(place_of(path))]
            loop = self._resume(left.path)
            for path in named:
                self.autosave.add(path)
            return loop
        yield Said(["No new game was begun, and your games stay saved."])
        return None

    def _stay_at(self, controller: Controller, game: LiveGame) -> Steps[GameLoop | None]:
        """Play one game, with whatever is asked for during it and after it.

        Return the game that is to follow, or None if the person leaves.
        """
        policy, began = (yield from self._choose_policy(game)), time.time()
        sequel = yield from self._play(controller, policy, began, self._opening_remarks(game))
        while sequel is not Then.LEAVE:
            remarks: list[Event] = []
            if isinstance(sequel, Tutoring):
                self.strictness = None  # The setting holds from now on.
                policy = policy if policy.is_over() else _policy(game, sequel.strictness)
                remarks.append(Said([f"The tutor is {'on' if sequel.strictness else 'off'}."]))
            elif sequel is not None:
                try:
                    if following := (yield from self._turn_to(sequel, controller, game)):
                        return following
                except RummyError as error:
                    if game.audience.is_script:
                        raise
                    remarks.append(Refused(str(error)))
            if not policy.is_over():
                sequel = yield from self._play(controller, policy, began, remarks)
                continue
            if sequel in (Then.PRACTISE, Then.LEARN, Then.DAILY):
                controller.begin_game(policy)
                yield from policy.current_state(game.first_seat)
            yield from remarks
            sequel = yield _what_next(game)
        return None

    def _play(
        self, controller: Controller, policy: Policy, began: float, remarks: Iterable[Event]
    ) -> Steps[Sequel | None]:
        """Play until a command asks for something else, or to the end and its rating or score."""
        game, record = policy.game, self.autosave.record
        sequel = yield from play_game(controller, policy, remarks)
        if daily_date(game.state) and game.state.winner is not None:
            return sequel if (yield from daily_result(game)) else Then.LEAVE
        if policy.is_over() and self._shows_ratings(game):
            is_saved = not self.autosave.has_lost_moves
            yield Aside([rated_play.rating_news(game.state, record, began, is_saved)])
        return sequel

    def _turn_to(
        self, sequel: Sequel, controller: Controller, game: LiveGame
    ) -> Steps[GameLoop | None]:
        """Do what a command asked for. Return the game that replaces this one, if one does."""
        game.save()  # The file may have been moved, or its disk full, when the game ended.
        check_saved(game)
        remarks, loop = self._remarks_on_leaving(game, sequel), None
        if isinstance(sequel, NextGame):
            loop = self.deal(sequel, game.audience, game.state)
        elif isinstance(sequel, Resume):
            loop = self._resume(sequel.path)
        elif sequel is Then.DAILY and not _is_today_s_daily(game.state):
            loop = yield from self._open_daily(date.today(), None, game.audience)
        elif sequel is Then.PRACTISE:
            yield from _practise(controller, game)
        elif sequel is Then.LEARN:
            from rummy_cli.sitting.lesson import give_lesson  # That module needs this one.

            yield from give_lesson(controller)
        self.remarks = remarks
        return loop

    def _resume(self, path: Path) -> GameLoop:
        """Take up a saved game. If it cannot be, raise RummyError and keep to the present one."""
        if place_of(path) in map(place_of, self.autosave.paths):
            raise RummyError("that is this game")
        with self.autosave.switching_to(path) as game:
            check_resumable(game, path, real_cards=False)
            if subcommand_for(game) == "host":
                raise RummyError("that game has guests: continue it with rummy host --resume")
            kinds = [player.kind for player in game.players]
            named = [kind for kind in self.named if kind.is_custom and kind in kinds]
            return resumed_game(game, named, None)

    def _open_daily(
        self, day: date, save: Path | None, audience: Audience
    ) -> Steps[GameLoop | None]:
        """Continue or deal a day's deals, and start saving them. None if the person declines."""
        attempt: Path | date | None = day
        if audience.keeps_games:
            attempt = yield from choose_attempt(self.autosave.record, day)
        if attempt is None:
            return None
        if isinstance(attempt, Path):
            loop = self._resume(attempt)
        else:
            loop = daily_game(attempt, own_name())
            self.autosave.close()
            if audience.keeps_games and save is None:
                self.autosave.add(new_save_path())
        if save is not None:
            self.autosave.add(save)
        return loop

    def _choose_policy(self, game: LiveGame) -> Steps[Policy]:
        """Return a `Tutor` if one is wanted and its cost is accepted, or else a plain policy."""
        strictness = self._strictness_in(game.state)
        agrees = strictness and (yield from rated_play.agrees_to_help(game.state, "the tutor"))
        return _policy(game, strictness if agrees else None)

    def _strictness_in(self, game: GameState) -> str | None:
        """Return the tutor's strictness in a game, or None if it has no tutor.

        A tutor who is only remembered keeps out of hosted games, and of those that measure the
        person: a daily, or one against their own rival. No tutor joins a daily that may count.
        """
        is_a_measure = daily_date(game) or "own-rival" in game.tags
        remembered = setting(self.autosave.record, "tutor")
        if self.strictness and not counted_day(game):
            return self.strictness
        return None if is_a_measure or "hosted" in game.tags or remembered == "off" else remembered

    def _shows_ratings(self, game: LiveGame) -> bool:
        """Whether ratings are mentioned, which they are not at a hosted table or with --casual."""
        return not game.audience.has_own_screens and not rated_play.is_casual(self.autosave.record)

    def _opening_remarks(self, game: LiveGame) -> Iterator[Event]:
        """Yield what is said under the first table. A newcomer is told how to play, once."""
        record, seat = self.autosave.record, game.first_seat
        if game.audience.keeps_games:
            settings = record.settings()
            firsts = {
                "welcomed": Welcomed(player_name(), seat=seat),
                "told_of_keys": KeysOffered(seat=seat),
            }
            for name, event in firsts.items():
                if name not in settings:
                    record.remember(name, "yes")
                    yield event
        remarks = list(self.remarks)
        if daily_date(game.state):
            remarks += daily_remarks(game)
        if self._shows_ratings(game):
            remarks += rated_play.remarks_on_rating(game.state)
        for remark in remarks:
            yield Said([remark], "note", seat=seat)
        if self.suggests:
            self.suggests = False
            yield from suggestions(game)

    def _remarks_on_leaving(self, game: LiveGame, wanted: Sequel) -> list[str]:
        """Return what to say in the next game about the one that is being left."""
        remarks = []
        is_left = is_begun(game.state) and not is_finished(game.state)
        if game.audience.keeps_games and is_left and self.autosave.paths:
            remarks.append("The game that you left is saved, and resume takes it up again.")
        if (
            isinstance(wanted, NextGame)
            and wanted.dismisses_tutor
            and self._strictness_in(game.state)
        ):
            remarks.append("The tutor has left, for a game on your own.")
        return remarks


def _what_next(game: LiveGame) -> Wait:
    """Return the "What next?" prompt after a game. Enter leaves, except at a hosted table.

    After a daily, no key that was in use at the table does anything, so that its result stays.
    """
    role, is_daily = game.audience.owner, daily_date(game.state) is not None
    choices = [
        each
        for each in (_AFTER_DAILY if is_daily else _AFTER_GAME)
        if _has_command(role, each.line)
    ]
    words = [each.line for each in choices]
    if game.audience.has_own_screens or is_daily:
        question, default = f"What next: {listed([*words, _LEAVE.line], 'or')}?", ""
    else:
        question, default = f"What next: {listed(words, 'or')}? (Enter leaves):", _LEAVE.line
    return Wait(
        Awaited.NEXT_GAME,
        game.first_seat,
        question,
        [*choices, _LEAVE._replace(key="q") if is_daily else _LEAVE],
        default,
        script_answer=Then.LEAVE,
    )


def _has_command(role: Role, name: str) -> bool:
    """Whether a person in this role may use the named command."""
    command = command_in(TypedCommand(name, name, ""))
    return command is not None and bool(command.who & role)


def _policy(game: LiveGame, strictness: str | None) -> Policy:
    """Return the policy of a game with a tutor of this strictness, or with none."""
    return Tutor(game, strictness) if strictness else Policy(game)


def _is_today_s_daily(game: GameState) -> bool:
    """Whether this is an unfinished attempt at today's deals."""
    return daily_date(game) == date.today() and not is_finished(game)


def _practise(controller: Controller, game: LiveGame) -> Steps[None]:
    """Set puzzles. After a game, they begin with its mistakes."""
    from rummy_cli.sitting.practice import practise  # These load numpy.
    from rummy_cli.study.puzzle_queue import PuzzleQueue

    files = game.autosave.paths[-1:] if is_finished(game.state) else []
    yield from practise(PuzzleQueue(game.autosave.record, files, None, fresh_seed()), controller)
