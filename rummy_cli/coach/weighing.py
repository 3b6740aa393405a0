"""How much worse one play is than the best, and how sure that is."""

import math
from typing import NamedTuple

from rummy_cli.bots.expert.inference import GUESSES_A_CHAIN
from rummy_cli.bots.expert.options import Option
from rummy_cli.bots.expert.search import Search
from rummy_cli.engine.build_info import COMPILED
from rummy_cli.engine.moves import DISCARD, LAYOFF, MELD, Move, cards_of
from rummy_cli.engine.view import View

DEFAULT_EFFORT = 6000 if COMPILED else 250

# A game has hundreds of decisions, so two standard errors would flag some by chance alone.
_STANDARD_ERRORS = 3.0
_SMALLEST_MISTAKE = 0.02
_LEAST_CHAINS = 4
_EFFORT_A_CHAIN = 250


class Gap(NamedTuple):
    """`size` is the winning chance that `best` has over `other`; noise can make it negative."""

    best: list[Move]
    other: list[Move]
    size: float
    error: float

    @property
    def is_clear(self) -> bool:
        return self.size > self.error

    @property
    def is_mistake(self) -> bool:
        return self.is_clear and self.size >= _SMALLEST_MISTAKE


def top_two(view: View, effort: int = DEFAULT_EFFORT) -> Gap:
    """The best play against the runner-up, which is empty where there is no choice."""
    search = _search(view)
    best, *others = search.ranked(effort)
    if not others:
        return Gap(best.moves, [], 0.0, 0.0)
    gap = _measure(search, best, others[0], effort)
    return gap if gap.size >= -gap.error else Gap(gap.other, gap.best, -gap.size, gap.error)


def weigh(view: View, played: list[Move], effort: int = DEFAULT_EFFORT) -> Gap:
    """The best play against `played`. A turn left open is finished in the best way."""
    played = _finished(view, played, effort)
    search = _search(view)
    best = search.ranked(effort)[0]
    if same_play(best.moves, played):
        return Gap(played, played, 0.0, 0.0)
    return _measure(search, best, Option(view, played), effort)


def same_play(one: list[Move], other: list[Move]) -> bool:
    """Whether they make the same draw, or lay the same cards and throw the same one."""

    def essence(moves: list[Move]) -> tuple[int, int, int]:
        if moves[0].kind not in (MELD, LAYOFF, DISCARD):
            return moves[0].kind, 0, 0
        discard = moves[-1].bits if moves[-1].kind == DISCARD else 0
        return DISCARD, cards_of(moves), discard

    return essence(one) == essence(other)


def play_text(moves: list[Move]) -> str:
    """A play as one would type it. A draw names no card: the choice was made unseen."""
    return "; ".join(move.verb if move.verb == "draw" else str(move) for move in moves)


def _search(view: View) -> Search:
    table, hand = view.table, view.hand_bits
    # Seeded by the position, so that asking twice gives one answer.
    return Search(view, hand ^ len(table.moves), 0.0)


def _finished(view: View, moves: list[Move], effort: int) -> list[Move]:
    if moves[-1].kind not in (MELD, LAYOFF):
        return moves
    after = view.after(moves)
    if after.table.ending is not None:
        return moves
    return moves + _search(after).ranked(effort // 2)[0].moves


def _measure(search: Search, best: Option, other: Option, effort: int) -> Gap:
    """Uses fresh guesses: those that picked the best would flatter it.

    Guesses from one chain are alike, so the chain is the unit of the error.
    """
    chains = max(_LEAST_CHAINS, effort // _EFFORT_A_CHAIN)
    repeats = max(1, effort // 2 // chains // GUESSES_A_CHAIN)
    search.forget_chain()
    means, squares = [], 0.0
    for _ in range(chains):
        ours, theirs = search.values([best, other], search.guesses(GUESSES_A_CHAIN) * repeats)
        differences = [a - b for a, b in zip(ours, theirs, strict=True)]
        means.append(math.fsum(differences) / len(differences))
        squares += math.fsum(each * each for each in differences)
    size, trials = math.fsum(means) / chains, chains * GUESSES_A_CHAIN * repeats
    between_chains = math.fsum((mean - size) ** 2 for mean in means) / (chains - 1) / chains
    if_independent = (squares / trials - size * size) / trials
    error = _STANDARD_ERRORS * math.sqrt(max(between_chains, if_independent, 0.0))
    return Gap(best.moves, other.moves, size, error)
