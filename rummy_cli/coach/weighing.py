"""Every play of a decision with its chances, and how much worse one is than the best."""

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
from rummy_cli.engine.moves import DISCARD, DRAW, LAYOFF, MELD, TAKE, VERBS, Move, cards_of
from rummy_cli.engine.view import View
from rummy_cli.notation.marks import marked
from rummy_cli.notation.parser import SHORT_VERBS
from rummy_cli.support.errors import IllegalMoveError
from rummy_cli.support.wording import counted

# These two are shares of what is at stake.
_MARGIN = 0.005  # The networks' estimate of the gap between two plays is good to about this much.
_EQUAL = 0.003  # A smaller gap is too small to matter.

# The networks' error does not shrink with the hands, so a stake has these lower limits.
_LEAST_OF_THE_ROUND = 0.3
_FEWEST_POINTS = 80

# How near the chance of the game is to 0 or 1, in a game that is called lopsided or decided.
_LOPSIDED, _DECIDED = 0.1, 0.005
# In a lopsided game the networks understate a loss. Its points may make it this many times larger.
_MOST_UNDERSTATED = 3


class Stake(NamedTuple):
    """What lies between winning the round with the hands as they are, and being caught."""

    chance: float  # In the chance of winning the game.
    points: float
    doubt: float  # The chance of the game's less likely result, for this seat.

    @property
    def is_decided(self) -> bool:
        """Whether the game is as good as won or lost, so that only points are left to play for."""
        return self.doubt < _DECIDED

    def share(self, chance: float, points: float) -> float:
        """The part of the stake that this much chance and these points come to."""
        by_chance, by_points = chance / self.chance, points / self.points
        if self.doubt >= _LOPSIDED:
            return by_chance
        most = by_points if self.is_decided else _MOST_UNDERSTATED * by_chance
        return max(by_chance, min(by_points, most))


class Gap(NamedTuple):
    best: WeighedPlay
    other: WeighedPlay
    stake: Stake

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
        """The part of the stake that `other` gives up. It means the same at any score."""
        return self.stake.share(self.loss, self.points)

    @property
    def is_equal(self) -> bool:
        """Plays that end the round are scored, so there the smallest gap is a real one."""
        if all(play.after.table.ending for play in self.plays) and self.points > 0:
            return False
        return self.share < _EQUAL and goes_out(self.best) == goes_out(self.other)


class Weighing:
    """The plays of one decision, weighed by Expert's search. `best` is what Expert would play."""

    def __init__(self, view: View) -> None:
        check_is_to_move(view)
        self.view = view
        self.search = Search(view, evaluator_for(view.table.start.players))
        self._likely = self.search.ranked()
        self.best = self._likely[0]
        self.error = round(_MARGIN * self.search.context.stakes.stake, 4)  # Of a gap in chance.

    @cached_property
    def stake(self) -> Stake:
        view, table, stakes = self.view, self.view.table, self.search.context.stakes
        own = table.hands[view.seat_index]
        theirs: int = sum(each.points for each in self.search.beliefs.opponents) // CERTAIN
        held: int = count_points(view.hand_bits, table.openings.ace_points)
        won: int = theirs * bonus_factor(table, own)
        lost: int = held * max(bonus_factor(table, hand) for hand in table.hands if hand is not own)
        swing = self.chance_after(won) - self.chance_after(-lost)
        return Stake(
            max(swing, _LEAST_OF_THE_ROUND * stakes.stake),
            max(won + lost, _FEWEST_POINTS),
            min(self.best.chance, 1 - self.best.chance),
        )

    def chance_after(self, swing: int) -> float:
        """The chance of the game after winning `swing` points, or losing them if it is negative."""
        return self.search.context.stakes.chance_after(self.view.seat_index, swing)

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
        """A copy in which these plays lead, with figures from elsewhere.

        Each other play keeps its gap to Expert's play, as far as that leaves it behind them.
        """
        by_text = {play_text(play.moves): play for play in leaders}
        shift = by_text[play_text(self.best.moves)].chance - self.best.chance
        rest = [
            play._replace(chance=max(0.0, play.chance + shift))
            for play in self.plays
            if play_text(play.moves) not in by_text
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
        return Gap(self.best, other, self.stake)

    def gap_to(self, moves: list[Move]) -> Gap:
        """The best play against these moves. A turn left open is finished in the best way."""
        if moves[0].kind in (DRAW, TAKE):
            return self.gap(self._opening(moves))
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

    def _opening(self, moves: list[Move]) -> WeighedPlay:
        first = judge(self.view, moves[0])
        if len(moves) == 1:
            return next(play for play in self._likely if play.moves == [first])
        if first.kind == DRAW:
            raise IllegalMoveError("what follows a draw depends on the card: draw first")
        rest = Weighing(self.view.after([first])).gap_to(moves[1:])
        take = self._opening([first])
        chance, points = max(0.0, take.chance - rest.loss), take.points - rest.points
        return rest.other._replace(moves=[first, *rest.other.moves], chance=chance, points=points)

    def _below_best(self, play: WeighedPlay) -> WeighedPlay:
        """Cap a play at the best one: the networks misjudge plays that Expert never considers."""
        if play.merit < self.best.merit:
            return play._replace(chance=min(play.chance, self.best.chance))
        return play._replace(chance=self.best.chance, points=self.best.points)


def check_is_view(view: object) -> None:
    if not isinstance(view, View):
        raise TypeError(f"expected a view, such as game.view(), not a {type(view).__name__}")


def check_is_to_move(view: View) -> None:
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
    return cards_of([move for move in moves if move.kind in (MELD, LAYOFF)])


def discard_in(moves: list[Move]) -> Cards:
    return moves[-1].bits if moves[-1].kind == DISCARD else 0


def play_text(moves: list[Move]) -> str:
    """A play as one would type it."""
    return "; ".join(map(str, moves))


def marked_play(moves: list[Move]) -> str:
    """A play's text for a sentence."""
    return marked(play_text(moves))


def brief_play_text(moves: list[Move]) -> str:
    """A play's text. A long play takes the short commands, so that it fits on a line."""
    if len(moves) <= 2:
        return marked_play(moves)
    short = {VERBS[kind]: word for word, kind in SHORT_VERBS.items()}
    return marked("; ".join(short[move.verb] + str(move).removeprefix(move.verb) for move in moves))


def better_play_text(better: list[Move], other: list[Move]) -> str:
    """The better play's text. It says that nothing is laid, where the other play lays."""
    holds = better[0].kind == DISCARD and cards_laid(other)
    return f"{marked_play(better)}, laying nothing" if holds else marked_play(better)


def chance_text(chance: float) -> str:
    """A chance in whole percents, never rounded to certainty."""
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def gap_text(gap: Gap) -> str:
    """A gap in chance, or in points where those make more of it. It is empty if it is nothing."""
    if gap.share > gap.loss / gap.stake.chance:
        return (
            counted(round(gap.points), "point") if gap.points >= 1 else f"{gap.points:.1f} points"
        )
    if gap.loss < 0.00005:
        return ""
    return f"{gap.loss:.{2 if gap.loss < 0.001 else 1 if gap.loss < 0.1 else 0}%}"


def gain_text(gap: Gap) -> str:
    """What the best play gains, in brackets, to follow its name."""
    amount = gap_text(gap)
    what = "more chance to win" if amount.endswith("%") else "better on average"
    return f" ({amount} {what})" if amount else ""
