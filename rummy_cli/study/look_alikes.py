"""Positions that look like a puzzle and have the opposite answer, so that no answer is a habit.

A player's mistakes all lean one way, so their own games have too few such positions. These come
from games between bots, at a table of the same size, under the same rules and with like opponents.
"""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice
from random import Random

from rummy_cli.coach.coach import Coach
from rummy_cli.coach.decisions import Decision, cards_laid
from rummy_cli.coach.mistakes import grade_of, mistake_kind
from rummy_cli.coach.weighing import Gap, Weighing, goes_out
from rummy_cli.engine.laying import cards_to_lay
from rummy_cli.engine.moves import TAKE
from rummy_cli.engine.view import View
from rummy_cli.study.bot_puzzles import BotGame, bot_puzzle, game_against, is_worth_setting
from rummy_cli.study.puzzles import Puzzle
from rummy_cli.transcript.tags import daily_date

# A search gives up after this many games, or after weighing this many decisions.
_MOST_GAMES, _MOST_WEIGHED = 20, 150
_MOST_FROM_A_GAME = 40  # One lopsided game must not use up the search.


class Answer(Enum):
    """The two answers to "hold or lay?", and the two to "draw or take?"."""

    HOLD = auto()
    LAY = auto()
    DRAW = auto()
    TAKE = auto()


def clear_answer(weighing: Weighing) -> Answer | None:
    """Return the best play's answer, if the other answer is a mistake however well it is played.

    Going out has no look-alike, so it is None too.
    """
    gap = _gap_to_other_answer(weighing)
    if gap is None or goes_out(gap.best) or grade_of(weighing, gap) is None:
        return None
    if weighing.view.has_drawn:
        return Answer.LAY if cards_laid(gap.best.moves) else Answer.HOLD
    return Answer.TAKE if gap.best.moves[0].kind == TAKE else Answer.DRAW


def look_alike(puzzle: Puzzle, answer: Answer, rng: Random) -> Puzzle | None:
    """Find a position like the puzzle's whose answer is not `answer`, unless that takes long.

    It comes from a game between bots, with the puzzle's names. None if the search gives up.
    """
    for game, decision, coach in islice(_similar_decisions(puzzle, rng), _MOST_WEIGHED):
        weighing = coach.weigh(decision.view)
        gap = _gap_to_other_answer(weighing)
        if gap and is_worth_setting(weighing, gap) and clear_answer(weighing) is not answer:
            twin = bot_puzzle(game.entry(decision, mistake_kind(weighing, gap), gap.cost))
            assert twin is not None
            _borrow_players(twin, puzzle)
            return twin._replace(against=game.against, is_look_alike=True)
    return None


def _gap_to_other_answer(weighing: Weighing) -> Gap | None:
    """Compare the best play with the best that gives the opposite `Answer`, if there is one."""
    others = weighing.other_timing() if weighing.view.has_drawn else weighing.plays[1:]
    return weighing.gap(others[0]) if others else None


def _similar_decisions(puzzle: Puzzle, rng: Random) -> Iterator[tuple[BotGame, Decision, Coach]]:
    """Yield decisions of bots that look like the puzzle's, in a random order."""
    view = puzzle.view
    against = puzzle.coach.opponents(view)
    for _ in range(_MOST_GAMES):
        game = game_against(against, rng, view.rules, daily_date(puzzle.game))
        similar = [each for each in game.decisions() if _looks(each[0].view) == _looks(view)]
        for decision, coach in rng.sample(similar, min(len(similar), _MOST_FROM_A_GAME)):
            yield game, decision, coach


def _looks(view: View) -> tuple[bool, bool, bool]:
    """Return whether the mover has drawn, can still go rummy, and has something to lay."""
    table = view.table
    can_lay = table.has_drawn and cards_to_lay(view) != 0
    return table.has_drawn, table.can_earn_bonus(table.mover), can_lay


def _borrow_players(twin: Puzzle, puzzle: Puzzle) -> None:
    """Seat the puzzle's players at its look-alike, where other names would give the answer away."""
    players, shift = puzzle.game.players, puzzle.view.seat_index - twin.view.seat_index
    twin.game.players[:] = [players[(seat + shift) % len(players)] for seat in range(len(players))]
