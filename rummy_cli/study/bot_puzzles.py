"""Puzzles from games between bots: decisions with one clearly best play.

Hard and Normal keep their games for a seed in every release, so such a puzzle needs no file.
"""

import re
from collections.abc import Iterator
from datetime import date
from itertools import count
from random import Random
from typing import NamedTuple

from rummy_cli.bots.roster import rating_of
from rummy_cli.coach.coach import Against, Coach, read_against
from rummy_cli.coach.decisions import Decision, decisions
from rummy_cli.coach.habits import MistakeKind
from rummy_cli.coach.mistakes import grade_of, mistake_kind
from rummy_cli.coach.weighing import Gap, Weighing, goes_out
from rummy_cli.engine.game import GameState
from rummy_cli.engine.players import HUMAN, Kind
from rummy_cli.engine.rules import Rules
from rummy_cli.notation.house_rules import parse_rules, rules_text
from rummy_cli.seating.game_setup import name_players, start_game
from rummy_cli.storage.record import PuzzleEntry
from rummy_cli.study.puzzles import Puzzle, new_entry, puzzle_in
from rummy_cli.support.errors import SetupError
from rummy_cli.transcript.reader import Transcript
from rummy_cli.transcript.tags import tag_daily

_OBVIOUS_PICK_UP = 20  # A pick-up is no puzzle if the wrong one costs more points than this.
_PICK_UPS_WEIGHED = 0.15  # Only this share is looked at, since a pick-up is slow to weigh.
# With no puzzle of the kind that is next in turn after this many decisions, another kind will do.
_PATIENCE = 60
_HOLDS_FROM = 1750  # From about this rating on, a level holds its melds more often than not.
_STANDARD = Rules()
_GAME_ID = re.compile(
    r"(?P<seed>[0-9]{1,10})"
    r"(?:; (?P<levels>(?:hard|normal)(?: hard| normal)+); (?P<rules>[^;]+)"
    r"(?:; (?P<day>[0-9-]+))?(?:; against (?P<against>[^;]+))?)?"
)


class BotGame(NamedTuple):
    """All that is needed to play a game between bots again."""

    seed: int
    levels: str = "hard hard"  # Each seat's level.
    rules: Rules = _STANDARD
    day: date | None = None  # With a date it is tagged as a daily, and so is judged for points.
    against: Against = ()  # If given, only the first seat is judged, and against these levels.

    @property
    def game_id(self) -> str:
        """The text that names this game in the record, such as "12; hard normal; standard".

        For a standard game between two Hards it is only the seed.
        """
        if self == BotGame(self.seed):
            return str(self.seed)
        game_id = f"{self.seed}; {self.levels}; {rules_text(self.rules)}"
        game_id += f"; {self.day}" if self.day else ""
        return game_id + (f"; against {','.join(map(str, self.against))}" if self.against else "")

    def finished_game(self) -> GameState:
        """Let the bots play the game to its end, and return it."""
        loop = start_game([Kind(level) for level in self.levels.split()], self.rules, self.seed)
        loop.run()
        if self.day:
            tag_daily(loop.game, self.day)
        return loop.game

    def decisions(self) -> Iterator[tuple[Decision, Coach]]:
        """Play the game, and yield each decision that can be judged, with the game's coach."""
        game = self.finished_game()
        no_lines = [[0] * len(played.table.moves) for played in game.rounds]
        coach = Coach(game, self.against)
        for decision in decisions(Transcript(game, no_lines)):
            if decision.seat == 0 or not self.against:
                yield decision, coach

    def entry(self, decision: Decision, kind: MistakeKind, cost: float) -> PuzzleEntry:
        """Return the record's entry for one of this game's decisions, as a puzzle."""
        return new_entry(self.game_id, b"", 0, decision, kind, cost)


def game_against(
    against: Against, rng: Random, rules: Rules = _STANDARD, day: date | None = None
) -> BotGame:
    """Pick a game in which the first seat meets bots that play much as these levels do.

    Hard has that seat. It holds its melds until it is hurried, so it meets both sorts of position.
    """
    levels = ["hard" if (rating_of(level) or 0) >= _HOLDS_FROM else "normal" for level in against]
    return BotGame(rng.getrandbits(30), " ".join(["hard", *levels]), rules, day, against)


def bot_puzzle(entry: PuzzleEntry) -> Puzzle | None:
    """Rebuild a puzzle by playing its bots' game again. None if the entry is damaged.

    The seat to move becomes "You".
    """
    try:
        game = _game_named(entry.game_id)
        puzzle = puzzle_in(game.finished_game(), entry)
    except (SetupError, ValueError):  # The entry is damaged.
        return None
    if puzzle is not None:
        players = puzzle.game.players
        kinds = [HUMAN, *game.against] if game.against else [kind for _, kind in players]
        kinds[puzzle.view.seat_index] = HUMAN
        players[:] = name_players(kinds, ["You"])
    return puzzle


def bot_entries(
    seed: int, only: MistakeKind | None, against: Against = ()
) -> Iterator[PuzzleEntry]:
    """Yield puzzles from bots' games without end: of `only` that kind, or else of each in turn."""
    rng = Random(seed)
    waiting = [only] if only else rng.sample(list(MistakeKind), len(MistakeKind))
    found: dict[str, list[PuzzleEntry]] = {kind: [] for kind in MistakeKind}
    candidates = _candidates(rng, against, with_pick_ups=only in (None, MistakeKind.WRONG_PICK_UP))
    while True:
        for tries in count():
            acceptable = waiting[: 1 + tries // _PATIENCE]
            if kind := next((each for each in acceptable if found[each]), None):
                waiting.remove(kind)
                waiting.append(kind)
                yield found[kind].pop()
                break
            if entry := next(candidates):
                found[entry.lesson].append(entry)


def is_worth_setting(weighing: Weighing, gap: Gap) -> bool:
    """Whether a position makes a good puzzle. `gap` compares its best play with a worse one.

    The worse play must be a mistake, and the best neither going out nor an obvious pick-up.
    """
    is_obvious = gap.cost > _OBVIOUS_PICK_UP and not weighing.view.has_drawn
    return grade_of(weighing, gap) is not None and not is_obvious and not goes_out(gap.best)


def _game_named(game_id: str) -> BotGame:
    """Read a `BotGame.game_id`. Raise ValueError or SetupError if the text is not one."""
    found = _GAME_ID.fullmatch(game_id)
    if found is None:
        raise ValueError(game_id)
    if not found["levels"]:
        return BotGame(int(found["seed"]))
    day = date.fromisoformat(found["day"]) if found["day"] else None
    against = read_against(found["against"])
    if against and len(against) != found["levels"].count(" "):
        raise ValueError(game_id)
    return BotGame(int(found["seed"]), found["levels"], parse_rules(found["rules"]), day, against)


def _candidates(rng: Random, against: Against, with_pick_ups: bool) -> Iterator[PuzzleEntry | None]:
    """Yield a puzzle or None for each decision weighed. A game gives one of each kind at most."""
    while True:
        game = game_against(against, rng) if against else BotGame(rng.getrandbits(30))
        kinds_given = set()
        for decision, coach in game.decisions():
            is_pick_up = not decision.view.has_drawn
            if is_pick_up and not (with_pick_ups and rng.random() < _PICK_UPS_WEIGHED):
                continue
            weighing = coach.weigh(decision.view)
            gap = _clear_gap(weighing)
            if gap is None or (kind := mistake_kind(weighing, gap)) in kinds_given:
                yield None
            else:
                kinds_given.add(kind)
                yield game.entry(decision, kind, gap.cost)


def _clear_gap(weighing: Weighing) -> Gap | None:
    """Compare the best play with the next best. None unless that makes a good puzzle."""
    if len(weighing.plays) < 2:
        return None
    gap = weighing.gap(weighing.plays[1])
    return gap if is_worth_setting(weighing, gap) else None
