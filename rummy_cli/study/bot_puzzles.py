"""Puzzles from games between bots: decisions with one clearly best play."""

from collections.abc import Iterator
from itertools import count
from random import Random

from rummy_cli.coach.decisions import decisions
from rummy_cli.coach.mistakes import MistakeKind, grade_of, mistake_kind
from rummy_cli.coach.weighing import Gap, Weighing
from rummy_cli.engine.players import HUMAN, Kind, Player
from rummy_cli.engine.rules import Rules
from rummy_cli.seating.game_setup import start_game
from rummy_cli.storage.record import PuzzleEntry
from rummy_cli.study.puzzles import Puzzle, new_record, puzzle_in
from rummy_cli.transcript.reader import Transcript

# These two keep their games for a seed in every release, so a seed is all that a puzzle stores.
_SEATS = [Kind("hard"), Kind("hard")]
_OBVIOUS_PICK_UP = 0.1  # As a share of the stake.
# With no puzzle of the lesson that is next in turn after this many decisions, another will do.
_PATIENCE = 60


def bot_puzzle(entry: PuzzleEntry) -> Puzzle | None:
    if not entry.game_id.isdecimal():
        return None
    puzzle = puzzle_in(_bot_game(int(entry.game_id)).game, entry)
    if puzzle is not None:
        puzzle.game.players[:] = [Player("Hard", kind) for kind in _SEATS]
        puzzle.game.players[puzzle.view.seat_index] = Player("You", HUMAN)
    return puzzle


def bot_records(seed: int, only: MistakeKind | None) -> Iterator[PuzzleEntry]:
    """An endless supply, in which the lesson that has waited longest goes first."""
    rng = Random(seed)
    waiting = [only] if only else rng.sample(list(MistakeKind), len(MistakeKind))
    found: dict[str, list[PuzzleEntry]] = {lesson: [] for lesson in MistakeKind}
    candidates = _candidates(rng, with_pick_ups=only in (None, MistakeKind.WRONG_PICK_UP))
    while True:
        for tries in count():
            acceptable = waiting[: 1 + tries // _PATIENCE]
            if lesson := next((each for each in acceptable if found[each]), None):
                waiting.remove(lesson)
                waiting.append(lesson)
                yield found[lesson].pop()
                break
            if entry := next(candidates):
                found[entry.lesson].append(entry)


def _candidates(rng: Random, with_pick_ups: bool) -> Iterator[PuzzleEntry | None]:
    """One answer for each decision looked at. A game gives each lesson one puzzle at most."""
    while True:
        seed, taught = rng.getrandbits(30), set()
        for decision in decisions(_bot_game(seed)):
            view = decision.view
            # A pick-up takes many times longer to weigh than the rest of a turn.
            if not view.has_drawn and not (with_pick_ups and rng.random() < 0.15):
                continue
            weighing = Weighing(view)
            gap = _clear_gap(weighing)
            if gap is None or (lesson := mistake_kind(weighing, gap)) in taught:
                yield None
            else:
                taught.add(lesson)
                yield new_record(str(seed), b"", 0, decision, lesson, gap.loss)


def _clear_gap(weighing: Weighing) -> Gap | None:
    """The gap to the next best play, if that is a mistake, so that every other play is one."""
    if not weighing.best.after.hand_bits or len(weighing.plays) < 2:  # Going out is no puzzle.
        return None
    gap = weighing.gap(weighing.plays[1])
    is_obvious = not weighing.view.has_drawn and gap.share > _OBVIOUS_PICK_UP
    return None if grade_of(weighing, gap) is None or is_obvious else gap


def _bot_game(seed: int) -> Transcript:
    loop = start_game(_SEATS, Rules(), seed)
    loop.run()
    return Transcript(loop.game, [[0] * len(played.table.moves) for played in loop.game.rounds])
