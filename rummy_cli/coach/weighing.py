"""Every play of a decision with its chances, and how much worse one is than the best."""

from functools import cached_property
from typing import NamedTuple

from rummy_cli.bots.expert.evaluator import evaluator_for
from rummy_cli.bots.expert.plays import Play, partial_endings, unlikely_endings
from rummy_cli.bots.expert.search import Search, WeighedPlay, best_first
from rummy_cli.engine.bitset import Cards
from rummy_cli.engine.errors import IllegalMoveError
from rummy_cli.engine.legality import judge
from rummy_cli.engine.moves import DISCARD, DRAW, LAYOFF, MELD, TAKE, Move, cards_of
from rummy_cli.engine.view import View

# The networks' estimate of the gap between two plays is good to about this much.
MARGIN = 0.005
EQUAL = 0.002  # Plays this close are offered as equals, unless a fact tells them apart.
_SMALLEST_MISTAKE = 0.02


class Gap(NamedTuple):
    best: WeighedPlay
    other: WeighedPlay

    @property
    def size(self) -> float:
        """The chance of winning the game that `other` gives up."""
        return self.best.chance - self.other.chance

    @property
    def is_mistake(self) -> bool:
        return self.size >= _SMALLEST_MISTAKE


class Weighing:
    """The plays of one decision, weighed by Expert's search. `best` is what Expert would play."""

    def __init__(self, view: View) -> None:
        if view.table.ending is not None:
            raise IllegalMoveError("the round is over, so there is no play to weigh")
        if view.seat_index != view.table.turn:
            raise IllegalMoveError(f"it is not seat {view.seat}'s turn, so it has no play to weigh")
        self.view = view
        self.search = Search(view, evaluator_for(view.table.start.players))
        self._likely = self.search.ranked()
        self.best = self._likely[0]

    @cached_property
    def plays(self) -> list[WeighedPlay]:
        """Every play, best first, including those that Expert does not consider."""
        if not self.view.has_drawn:
            return self._likely
        listed = [Play(play.moves, play.after) for play in self._likely]
        unlikely = self.search.weigh(unlikely_endings(self.view, listed))
        for endings in partial_endings(self.view, listed):  # Only the best discard of each.
            unlikely.append(max(self.search.weigh(endings), key=lambda play: play.merit))
        plays = self._likely + list(map(self._below_best, unlikely))
        return best_first(plays)

    def gap_to(self, moves: list[Move]) -> Gap:
        """The best play against these moves. A turn left open is finished in the best way."""
        if moves[0].kind in (DRAW, TAKE):
            return Gap(self.best, self._opening(moves))
        after = self.view.after(moves)
        made = after.table.moves[len(self.view.table.moves) :]  # With each lay-off's meld named.
        if after.has_drawn and after.table.ending is None:
            (rest,) = self.search.best_endings([after])
            play = rest._replace(moves=made + rest.moves)
        else:
            (play,) = self.search.weigh([Play(made, after)])
        if same_play(play.moves, self.best.moves):
            return Gap(self.best, self.best._replace(moves=play.moves))
        return Gap(self.best, self._below_best(play))

    def _opening(self, moves: list[Move]) -> WeighedPlay:
        first = judge(self.view, moves[0])
        if len(moves) == 1:
            return next(play for play in self._likely if play.moves == [first])
        if first.kind == DRAW:
            raise IllegalMoveError("what follows a draw depends on the card: draw first")
        rest = Weighing(self.view.after([first])).gap_to(moves[1:])
        take = self._opening([first])
        return rest.other._replace(moves=[first, *rest.other.moves], chance=take.chance - rest.size)

    def _below_best(self, play: WeighedPlay) -> WeighedPlay:
        """Cap a play at the best one: the networks misjudge plays that Expert never considers."""
        if play.merit < self.best.merit:
            return play._replace(chance=min(play.chance, self.best.chance))
        return play._replace(chance=self.best.chance, points=self.best.points)


def same_play(one: list[Move], other: list[Move]) -> bool:
    """Whether two plays make the same draw, or lay the same cards and discard the same one."""
    if one[0].kind in (DRAW, TAKE):
        return one[0].kind == other[0].kind
    return (cards_laid(one), discard_in(one)) == (cards_laid(other), discard_in(other))


def cards_laid(moves: list[Move]) -> Cards:
    return cards_of([move for move in moves if move.kind in (MELD, LAYOFF)])


def discard_in(moves: list[Move]) -> Cards:
    return moves[-1].bits if moves[-1].kind == DISCARD else 0


def play_text(moves: list[Move]) -> str:
    """A play as one would type it."""
    return "; ".join(map(str, moves))


def better_play_text(better: list[Move], other: list[Move]) -> str:
    """The better play's text. It says that nothing is laid, where the other play lays."""
    holds = better[0].kind == DISCARD and cards_laid(other)
    return f"{play_text(better)}, laying nothing" if holds else play_text(better)
