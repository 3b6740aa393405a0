"""Every play of a decision with its chances, and how much worse one is than the best.

A play is a draw, a take, or all that a turn does after those: its lays and its discard.
"""

from copy import copy
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from rummy_cli.bots.expert.beliefs import CERTAIN
from rummy_cli.bots.expert.evaluator import evaluator_for
from rummy_cli.bots.expert.plays import Play, partial_endings, unlikely_endings
from rummy_cli.bots.expert.search import Search, WeighedPlay, best_first
from rummy_cli.bots.expert.stakes import bonus_factor
from rummy_cli.engine.bitset import Cards, count_points
from rummy_cli.engine.legality import judge
from rummy_cli.engine.moves import DISCARD, DRAW, LAYOFF, MELD, TAKE, Move, cards_of
from rummy_cli.engine.view import View
from rummy_cli.support.errors import IllegalMoveError

# The networks' estimate of the gap between two plays is good to about this share of Expert's stake.
_MARGIN = 0.005
_EQUAL = 0.003  # A gap that is a smaller share of the swing than this is too small to matter.

# The networks' error does not shrink with the hands, so a swing has these lower limits.
_LEAST_OF_THE_STAKE = 0.3
_FEWEST_POINTS = 80

# How near the chance of the game is to 0 or 1, in a game that is called lopsided or decided.
_LOPSIDED, _DECIDED = 0.1, 0.005
# In a lopsided game the networks understate a loss. Its points may make it this many times larger.
_MOST_UNDERSTATED = 3


class Swing(NamedTuple):
    """The difference between going out and being caught, with the hands as they are.

    Mistakes are measured as shares of it, which a player reads as "6.7% of the round". It is
    usually less than Expert's stake, which is all that a round with any hands could change.
    """

    chance: float  # In the chance of winning the game.
    points: float
    doubt: float  # The chance of the game's less likely result, for this seat.

    @property
    def is_decided(self) -> bool:
        """Whether the game is as good as won or lost, so that only points are left to play for."""
        return self.doubt < _DECIDED

    def share(self, chance: float, points: float) -> float:
        """Return the share of the swing that a loss of this much chance and these points is.

        The points count only in a lopsided game.
        """
        by_chance, by_points = chance / self.chance, points / self.points
        if self.doubt >= _LOPSIDED:
            return by_chance
        most = by_points if self.is_decided else _MOST_UNDERSTATED * by_chance
        return max(by_chance, min(by_points, most))


class Gap(NamedTuple):
    """Two plays of one decision, to be compared: the better one, and another."""

    best: WeighedPlay
    other: WeighedPlay
    swing: Swing

    @property
    def plays(self) -> tuple[WeighedPlay, WeighedPlay]:
        return self.best, self.other

    @property
    def loss(self) -> float:
        """The chance of winning the game that `other` gives up."""
        return self.best.chance - self.other.chance

    @property
    def points(self) -> float:
        """The expected points of this round that `other` gives up."""
        return self.best.points - self.other.points

    @property
    def share(self) -> float:
        """The share of the swing that `other` gives up. It means the same at any score."""
        return self.swing.share(self.loss, self.points)

    @property
    def is_equal(self) -> bool:
        """Whether the plays are too close to part.

        Plays that end the round are scored exactly, so between those the smallest gap is real.
        """
        if all(play.after.table.ending for play in self.plays) and self.points > 0:
            return False
        return self.share < _EQUAL and goes_out(self.best) == goes_out(self.other)


class Weighing:
    """The plays of one decision, weighed by Expert's search. `best` is what Expert would play."""

    def __init__(self, view: View) -> None:
        check_is_to_move(view)
        self.view = view
        self.search = Search(view, evaluator_for(view.table.start.players))
        # The plays that Expert itself considers, best first.
        self._likely = self.search.ranked()
        self.best = self._likely[0]
        # A smaller gap than this in the chance of the game may be no gap at all.
        self.error = round(_MARGIN * self.search.context.stakes.stake, 4)

    @cached_property
    def swing(self) -> Swing:
        """What the round is worth to the mover, with any rummy bonus on either side."""
        view, table, stakes = self.view, self.view.table, self.search.context.stakes
        own = table.hands[view.seat_index]
        theirs: int = sum(each.points for each in self.search.beliefs.opponents) // CERTAIN
        held: int = count_points(view.hand_bits, table.openings.ace_points)
        won: int = theirs * bonus_factor(table, own)
        lost: int = held * max(bonus_factor(table, hand) for hand in table.hands if hand is not own)
        chance = self.chance_after(won) - self.chance_after(-lost)
        return Swing(
            max(chance, _LEAST_OF_THE_STAKE * stakes.stake),
            max(won + lost, _FEWEST_POINTS),
            min(self.best.chance, 1 - self.best.chance),
        )

    def chance_after(self, points: int) -> float:
        """Return the chance of the game after winning these points, or losing them if negative."""
        return self.search.context.stakes.chance_after(self.view.seat_index, points)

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

    def reranked(self, leaders: list[WeighedPlay]) -> "Weighing":
        """Return a copy in which these plays come first, with the figures that rollouts gave them.

        Each other play keeps its gap to Expert's play, as far as that leaves it behind them.
        """
        rolled_best = next(play for play in leaders if play.moves == self.best.moves)
        shift = rolled_best.chance - self.best.chance
        leading = [play.moves for play in leaders]
        rest = [
            play._replace(chance=max(0.0, play.chance + shift))
            for play in self.plays
            if play.moves not in leading
        ]
        chances = accumulate((play.chance for play in leaders + rest), min)
        twin = copy(self)
        twin.plays = [
            play._replace(chance=chance)
            for play, chance in zip(leaders + rest, chances, strict=True)
        ]
        twin.best = twin.plays[0]
        return twin

    def other_timing(self) -> list[WeighedPlay]:
        """Return the plays that lay if the best one holds, or that hold if it lays, best first."""
        lays = bool(cards_laid(self.best.moves))
        return [play for play in self.plays if bool(cards_laid(play.moves)) != lays]

    def gap(self, other: WeighedPlay) -> Gap:
        """Compare the best play with one that is already weighed."""
        return Gap(self.best, other, self.swing)

    def gap_to(self, moves: list[Move]) -> Gap:
        """Compare the best play with these moves. A turn left open is finished in the best way."""
        if moves[0].kind in (DRAW, TAKE):
            return self.gap(self._weigh_pick_up(moves))
        after = self.view.after(moves)
        made = after.table.moves[len(self.view.table.moves) :]  # With each lay-off's meld named.
        if after.has_drawn and after.table.ending is None:
            (rest,) = self.search.best_endings([after])
            play = rest._replace(moves=made + rest.moves)
        else:
            (play,) = self.search.weigh([Play(made, after)])
        if same_play(play.moves, self.best.moves):
            return self.gap(self.best._replace(moves=play.moves))
        return self.gap(self._below_best(play))

    def _weigh_pick_up(self, moves: list[Move]) -> WeighedPlay:
        """Weigh a draw or a take. A take may be followed by the rest of its turn."""
        first = judge(self.view, moves[0])
        if len(moves) == 1:
            return next(play for play in self._likely if play.moves == [first])
        if first.kind == DRAW:
            raise IllegalMoveError("what follows a draw depends on the card: draw first")
        rest = Weighing(self.view.after([first])).gap_to(moves[1:])
        take = self._weigh_pick_up([first])
        chance, points = max(0.0, take.chance - rest.loss), take.points - rest.points
        return rest.other._replace(moves=[first, *rest.other.moves], chance=chance, points=points)

    def _below_best(self, play: WeighedPlay) -> WeighedPlay:
        """Cap a play at the best one: the networks misjudge plays that Expert never considers."""
        if play.merit < self.best.merit:
            return play._replace(chance=min(play.chance, self.best.chance))
        return play._replace(chance=self.best.chance, points=self.best.points)


def check_is_view(view: object) -> None:
    """Raise TypeError if a program passed something else, such as a game, for a view."""
    if not isinstance(view, View):
        raise TypeError(f"expected a view, such as game.view(), not a {type(view).__name__}")


def check_is_to_move(view: View) -> None:
    """Raise IllegalMoveError unless it is the turn of the view's seat."""
    check_is_view(view)
    if view.table.ending is not None:
        raise IllegalMoveError("the round is over, so there is no play to weigh")
    if view.seat_index != view.table.turn:
        raise IllegalMoveError(f"it is not seat {view.seat}'s turn, so it has no play to weigh")


def goes_out(play: WeighedPlay) -> bool:
    return not play.after.hand_bits


def same_play(one: list[Move], other: list[Move]) -> bool:
    """Whether two plays make the same draw, or lay the same cards and discard the same one."""
    if one[0].kind in (DRAW, TAKE):
        return one[0].kind == other[0].kind
    return (cards_laid(one), discard_in(one)) == (cards_laid(other), discard_in(other))


def cards_laid(moves: list[Move]) -> Cards:
    """Return the cards that a play melds or lays off."""
    return cards_of([move for move in moves if move.kind in (MELD, LAYOFF)])


def discard_in(moves: list[Move]) -> Cards:
    """Return the card that a play discards, or 0 if it discards none."""
    return moves[-1].bits if moves[-1].kind == DISCARD else 0
