"""The one loop that strings games together, for one keyboard and for a hosted table alike."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.players import Kind
from rummy_cli.sitting import rated_play
from rummy_cli.sitting.audience import Audience, Role
from rummy_cli.sitting.commands import command_in
from rummy_cli.sitting.commands.request import Sequel, Then
from rummy_cli.sitting.controller import Controller
from rummy_cli.sitting.daily import daily_remarks, daily_result
from rummy_cli.sitting.events import Aside, Event, KeysOffered, Said, Welcomed
from rummy_cli.sitting.farewell import check_saved, farewell
from rummy_cli.sitting.game_flow import play_game
from rummy_cli.sitting.live_game import LiveGame
from rummy_cli.sitting.new_games import NextGame, following_game, hosted_rematch, resumed_game
from rummy_cli.sitting.policy import Policy, Tutor
from rummy_cli.sitting.waits import Awaited, Reply, Steps, Wait
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.commitment import note_chosen_seed, set_mode
from rummy_cli.storage.data_folder import new_save_path, player_name
from rummy_cli.storage.rating import why_unrated
from rummy_cli.storage.results import count_waiting, give_identity
from rummy_cli.storage.saved_games import unsettled_game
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
_LEAVE = Reply("Leave", "quit", "l")


@dataclass
class Sitting:
    """A person's games in a row, with the reviews and puzzles between them."""

    autosave: Autosave
    # The opponents named on the command line, which are the only custom bots that may play again.
    named: list[Kind] = field(default_factory=list)
    strictness: str | None = None  # The tutor's, or None if there is no tutor.
    remarks: Iterable[str] = ()  # What to say once, under the next game's first table.
    is_reseeded: bool = False  # Whether the first game is resumed with a seed that was chosen.

    def run(self, loop: GameLoop, controller: Controller) -> Steps[None]:
        """Play the game in `loop`, and then each game that is asked for, until the people leave."""
        audience = controller.audience
        if audience.keeps_games:
            count_waiting(self.autosave.record)
        if self.is_reseeded:
            if not (yield from rated_play.agrees_to_help(loop.game, "a chosen seed")):
                yield Said(["The game stays as it was. Resume it without --seed."])
                return
            note_chosen_seed(loop.game)
        while admitted := (yield from self._admit(loop, audience)):
            game = LiveGame(admitted, audience, self.autosave)
            sequel = yield from self._play_to_the_end(controller, game)
            check_saved(game)
            if not isinstance(sequel, NextGame):
                yield farewell(game)
                return
            self.remarks = self._remarks_on_leaving(game, sequel)
            loop = self.deal(sequel, audience, game.state)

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
        give_identity(game)
        set_mode(game, rated_play.is_casual(record), is_new)
        is_rated = why_unrated(game) is None and not self.strictness
        left = unsettled_game(record) if is_new and is_rated else None
        if left is None:
            return loop
        choice = yield from rated_play.ask_how_to_settle(left.game)
        if choice == rated_play.RESIGN:
            self.remarks = [rated_play.resign_left_game(left, record)]
            return loop
        if choice == rated_play.CONTINUE:
            self.remarks = []
            self.autosave.close()
            return resumed_game(self.autosave.resume(left.path), [], None)
        yield Said(["No new game was begun, and your games stay saved."])
        return None

    def _play_to_the_end(self, controller: Controller, game: LiveGame) -> Steps[Sequel | None]:
        """Play one game, report its rating or daily score, and ask what to do next.

        Return the `NextGame` that is chosen, or `Then.LEAVE`.
        """
        policy = yield from self._choose_policy(game)
        began, record = time.time(), self.autosave.record
        sequel = yield from play_game(controller, policy, self._opening_remarks(game))
        if daily_date(game.state) and game.state.winner is not None:
            yield from daily_result(game)
        elif policy.is_over() and self._shows_ratings(game):
            yield Aside([rated_play.rating_news(game.state, record, began)])
        while sequel is None:
            sequel = yield _what_next(game)
            if sequel is Then.PRACTISE:
                yield from _practise(controller, policy)
                sequel = None
        return sequel

    def _choose_policy(self, game: LiveGame) -> Steps[Policy]:
        """Return a `Tutor` if one is wanted and its cost is accepted, or else a plain policy."""
        if self.strictness and (yield from rated_play.agrees_to_help(game.state, "the tutor")):
            return Tutor(game, self.strictness)
        return Policy(game)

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
            for setting, event in firsts.items():
                if setting not in settings:
                    record.remember(setting, "yes")
                    yield event
        remarks = list(self.remarks)
        if daily_date(game.state):
            remarks += daily_remarks(game)
        if self._shows_ratings(game):
            remarks += rated_play.remarks_on_rating(game.state)
        for remark in remarks:
            yield Said([remark], "note", seat=seat)

    def _remarks_on_leaving(self, game: LiveGame, wanted: NextGame) -> list[str]:
        """Return what to say in the next game about the one that is being left."""
        remarks = []
        if game.audience.keeps_games and not is_finished(game.state) and self.autosave.paths:
            remarks.append("The game that you left is saved: rummy games lists it.")
        if wanted.dismisses_tutor and self.strictness:
            remarks.append("The tutor has left, for a game on your own.")
        return remarks


def _what_next(game: LiveGame) -> Wait:
    """Return the "What next?" prompt after a game. Enter leaves, except at a hosted table."""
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
    """Whether a person in this role may use the named command."""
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
