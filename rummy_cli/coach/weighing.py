"""Every play of a decision with its chances, and what one costs against the best.

A play is a draw, a take, or all that a turn does after those: its lays and its discard.
"""

from copy import copy
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from rummy_cli.bots.expert.beliefs import CERTAIN
from rummy_cli.bots.expert.matchup import Matchup
from rummy_cli.bots.expert.plays import Play, partial_endings, unlikely_endings
from rummy_cli.bots.expert.search import Search, WeighedPlay, best_first
from rummy_cli.bots.expert.stakes import POINT_WORTH, Aim, Race, bonus_factor, merit, most_points
from rummy_cli.coach.decisions import cards_laid, same_play
from rummy_cli.engine.bitset import count_points
from rummy_cli.engine.legality import judge
from rummy_cli.engine.moves import DRAW, TAKE, Move
from rummy_cli.engine.view import View
from rummy_cli.support.errors import IllegalMoveError

# The networks' estimate of the gap between two plays is good to about this share of the stake.
_MARGIN = 0.005
_EQUAL = 0.3  # A cost of fewer points than this is too small to matter.

# A point is priced over at least this many points won and as many lost, since hands change.
_FEWEST_POINTS = 40
# The networks' error does not shrink with the hands. So a point is never priced at less than the
# stake spread over this many times the most that a round can score.
_WIDEST_SPREAD = 3.5

# How near the chance of a game among equals is to 0 or 1, when it is called lopsided or decided.
_LOPSIDED, _DECIDED = 0.1, 0.005
# Expert's networks understate a loss there. Its points may make it this many times larger.
_MOST_UNDERSTATED = 3


class Swing(NamedTuple):
    """The difference between going out and being caught, with the hands as they are.

    It sets the rate at which a chance of the game is turned into the points that are worth as much,
    as a backgammon program normalises equity. A cost then means the same at any score.
    """

    chance: float  # In the chance of winning the game.
    points: float
    doubt: float  # Where the game alone is played for: the chance of its less likely result.

    @property
    def is_decided(self) -> bool:
        """Whether the game is as good as won or lost, so that only points are left to play for."""
        return self.doubt < _DECIDED

    def in_points(self, chance: float, points: float) -> float:
        """Return what a gain of this much chance, and these points of the round, is worth."""
        if self.is_decided:
            return points
        return merit(chance, points) / (self.chance / self.points + POINT_WORTH)

    def cost(self, chance: float, points: float) -> float:
        """Return what it costs, in points, to lose what the networks estimate at these figures."""
        cost = max(0.0, self.in_points(chance, points))
        return cost if self.doubt >= _LOPSIDED else max(cost, min(points, _MOST_UNDERSTATED * cost))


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
    def cost(self) -> float:
        """What `other` costs in points, allowing for the score. Players see no other figure."""
        return self.swing.cost(self.loss, self.points)

    @property
    def is_equal(self) -> bool:
        """Whether the plays are too close to part.

        Plays that end the round are scored exactly, so between those the smallest gap is real.
        """
        if all(play.after.table.ending for play in self.plays) and self.points > 0:
            return False
        return self.cost < _EQUAL and goes_out(self.best) == goes_out(self.other)


class Weighing:
    """The plays of one decision, weighed against the opponents of a `matchup`.

    Making one runs the search, which takes a few milliseconds. `best` is the coach's play.
    """

    def __init__(self, view: View, matchup: Matchup) -> None:
        check_is_to_move(view)
        self.view, self.matchup = view, matchup
        self.search = Search(view, matchup)
        self.stakes = self.search.context.stakes
        # The plays that the search itself considers, best first.
        self._likely = self.search.ranked()
        self.best = self._likely[0]
        # A smaller gap than this in the chance of the game may be no gap at all.
        self.error = round(_MARGIN * self.stakes.stake, 6)

    @property
    def race(self) -> Race:
        """Where the mover stands in the game: its lead, and the points that would end it."""
        return self.stakes.races[self.view.seat_index]

    @cached_property
    def swing(self) -> Swing:
        """What the round is worth to the mover, with any rummy bonus on either side."""
        view, table = self.view, self.view.table
        own, others = table.hands[view.seat_index], int(table.start.players) - 1
        theirs: int = self.search.beliefs.points // CERTAIN * bonus_factor(table, own)
        held: int = count_points(view.hand_bits, table.openings.ace_points)
        held *= max(bonus_factor(table, hand) for hand in table.hands if hand is not own)
        most = most_points(table.start)
        won, lost = (min(max(each, _FEWEST_POINTS), most // others) for each in (theirs, held))
        # Points are those gained on the others' mean, so one opponent's count for a part.
        points = won / (others if self.race.penalties else 1) + lost / others
        chance = self.chance_after(won) - self.chance_after(-lost)
        least = self.stakes.stake * points / (_WIDEST_SPREAD * most)
        is_for_the_game = self.matchup.aim(view.rules) is Aim.GAME
        doubt = min(self.best.chance, 1 - self.best.chance) if is_for_the_game else 0.5
        return Swing(max(chance, least), points, doubt)

    def chance_after(self, points: int) -> float:
        """Return the chance of the game after winning these points, or losing them if negative."""
        return self.stakes.chance_after(self.view.seat_index, points)

    @cached_property
    def plays(self) -> list[WeighedPlay]:
        """Every play, best first, including those that the search does not consider."""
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

        Each other play keeps its gap to the hint's play, as far as that leaves it behind them.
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
        rest = Weighing(self.view.after([first]), self.matchup).gap_to(moves[1:])
        take = self._weigh_pick_up([first])
        chance, points = max(0.0, take.chance - rest.loss), take.points - rest.points
        return rest.other._replace(moves=[first, *rest.other.moves], chance=chance, points=points)

    def _below_best(self, play: WeighedPlay) -> WeighedPlay:
        """Cap a play at the best one: the networks misjudge plays that are never considered."""
        if play.merit < self.best.merit:
            return play._replace(chance=min(play.chance, self.best.chance))
        return play._replace(chance=self.best.chance, points=self.best.points)


def check_is_to_move(view: View) -> None:
    """Raise IllegalMoveError unless it is the turn of the view's seat."""
    if view.table.ending is not None:
        raise IllegalMoveError("the round is over, so there is no play to weigh")
    if view.seat_index != view.table.turn:
        raise IllegalMoveError(f"it is not seat {view.seat}'s turn, so it has no play to weigh")


def goes_out(play: WeighedPlay) -> bool:
    return not play.after.hand_bits
