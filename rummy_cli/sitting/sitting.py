"""One sitting at the table: a game, and the games, reviews and puzzles that follow it."""

import shlex
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from rummy_cli.bots.roster import RIVAL, is_built_in, rating_of
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.players import Kind
from rummy_cli.notation.parser import split_verb
from rummy_cli.sitting.chooser import choose_game
from rummy_cli.sitting.controller import Controller
from rummy_cli.sitting.events import (
    Awaited,
    BackToGame,
    LeftGame,
    Refused,
    Reviewed,
    Said,
    Steps,
    Wait,
    Welcomed,
    answer_to,
)
from rummy_cli.sitting.live_game import Audience, LiveGame
from rummy_cli.sitting.new_games import NextGame, following_game, read_new_game, same_again
from rummy_cli.sitting.policy import Policy, Tutor
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.data_folder import new_save_path
from rummy_cli.storage.rating import rated_games, why_unrated
from rummy_cli.storage.record import Record
from rummy_cli.storage.results import count_waiting, give_identity
from rummy_cli.storage.saved_games import command_for
from rummy_cli.support.errors import RummyError
from rummy_cli.support.machine import fresh_seed
from rummy_cli.transcript.reader import read_file, read_text
from rummy_cli.transcript.tags import is_own_rival
from rummy_cli.transcript.writer import game_text

_WHAT_NEXT = "What next: again, review, practice, rival or new? (Enter leaves):"
_WHAT_THEY_MEAN = (
    "again is a rematch, review shows your mistakes, practice sets them as puzzles, "
    "rival is a game against an opponent of your rating, and new offers other opponents"
)


@dataclass
class Sitting:
    """`named` are the seats on the command line, the only custom bots that may play again."""

    autosave: Autosave
    named: list[Kind] = field(default_factory=list)
    policy: Callable[[LiveGame], Policy] = Policy
    remarks: Iterable[str] = ()  # They are said once, and worked out as late as can be.

    def play(self, loop: GameLoop, table: Controller) -> Steps[None]:
        """A script's later games are not saved, unless it says where."""
        is_script = table.audience is Audience.SCRIPT
        if not is_script:
            count_waiting(self.autosave.record)
            if "welcomed" not in self.autosave.record.settings():
                self.autosave.record.remember("welcomed", "yes")
                yield Welcomed()
        while True:
            if not is_script:
                give_identity(loop.game)
            game = LiveGame(loop, table.audience, self.autosave)
            wanted = yield from self._stay_with(self.policy(game), table)
            if wanted is None or is_script:
                yield from farewell(game)
            if wanted is None:
                return
            if not is_script and loop.game.winner is None and self.autosave.paths:
                self.remarks = ["The game that you left is saved: rummy games lists it."]
            loop = self.deal(wanted, loop.game, is_saved=not is_script)

    def deal(
        self, wanted: NextGame, last: GameState | None = None, is_saved: bool = True
    ) -> GameLoop:
        loop = following_game(wanted, last, self.named, self.autosave.record)
        self.autosave.close()
        if is_saved:
            self.autosave.add(new_save_path())
        return loop

    def _stay_with(self, policy: Policy, table: Controller) -> Steps[NextGame | None]:
        """Until another game is chosen, or the person leaves."""
        game = policy.game
        while True:
            if game.state.winner is None:
                remarks, self.remarks, began = self.remarks, (), time.time()
                yield from table.play(policy, chain(remarks, _about_own_rival(game.state)))
                if game.state.winner is not None and table.audience is not Audience.SCRIPT:
                    yield Said([_rating_news(game.state, self.autosave.record, began)])
            wanted = game.next_game
            if game.state.winner is not None and table.audience is not Audience.SCRIPT:
                wanted = yield from self._what_next(game, table)
            if wanted is None or wanted.is_chosen:
                return wanted
            yield LeftGame()
            wanted = yield from choose_game(game.state, game.first_seat)
            yield BackToGame()
            if wanted is not None:
                return wanted

    def _what_next(self, game: LiveGame, table: Controller) -> Steps[NextGame | None]:
        while answer := (
            yield from answer_to(Wait(Awaited.NEXT_GAME, game.first_seat, _WHAT_NEXT))
        ):
            word, rest = split_verb(answer)
            try:
                if word in ("a", "again", "rematch") or answer == "play again":
                    return same_again(game.state)
                if word.partition("@")[0] == RIVAL.text:
                    return self._against_rival(answer, game.state)
                if word in ("n", "new"):
                    return read_new_game(rest, game.state)
                if word not in _STUDIES:
                    raise RummyError(_WHAT_THEY_MEAN)
            except RummyError as error:
                yield Refused(str(error))
                continue
            game.save()  # The file may have been moved since the game ended.
            yield LeftGame()
            yield from _STUDIES[word](game, table)
            yield BackToGame()
        return None

    def _against_rival(self, words: str, last: GameState) -> NextGame:
        wanted = read_new_game(words, last)
        if self.policy is Tutor:
            self.policy, self.remarks = Policy, ["The tutor has left, so that you can be rated."]
        return wanted


def _about_own_rival(game: GameState) -> Iterator[str]:
    seats = [seat for seat in range(len(game.players)) if is_own_rival(game, seat)]
    if seats:
        rating, reason = rating_of(game.players[seats[0]].kind), why_unrated(game)
        yield f"Your rival plays at {rating}." + (f" Not rated: {reason}." if reason else "")


def _rating_news(game: GameState, record: Record, began: float) -> str:
    """What the game that has just ended did to the rating. Its last sitting `began` then."""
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
    return "This game will be rated once the win record can be written."


def _review(game: LiveGame, table: Controller) -> Steps[None]:
    from rummy_cli.coach.review import review  # It loads numpy, which a game alone does not need.

    # The review quotes line numbers, which are the file's own if it was typed or edited.
    files = game.autosave.paths
    transcript = read_file(files[-1]) if files else read_text(game_text(game.state))
    yield Reviewed(game.state, review(transcript, table.on_progress))


def _practise(game: LiveGame, table: Controller) -> Steps[None]:
    from rummy_cli.sitting.practice import practise
    from rummy_cli.study.puzzle_queue import PuzzleQueue

    queue = PuzzleQueue(game.autosave.record, game.autosave.paths[-1:], None, fresh_seed())
    return practise(queue, table)


_STUDIES = {
    **dict.fromkeys(("r", "review", "analyze", "analyse"), _review),
    **dict.fromkeys(("p", "practice", "practise"), _practise),
}


def farewell(game: LiveGame) -> Steps[None]:
    """A person is told how to come back to the game. A script fails if its game was not saved."""
    if game.audience is not Audience.SCRIPT:
        yield LeftGame()
        yield Said([way_back(game.state, game.autosave)])
    elif game.autosave.has_lost_moves:
        raise RummyError("the game was not saved")


def way_back(state: GameState, autosave: Autosave) -> str:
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
    return f'"{word}"' if sys.platform == "win32" else shlex.quote(str(word))
