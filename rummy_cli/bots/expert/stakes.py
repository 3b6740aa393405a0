"""What one round can do to the game: where each seat stands, and what each result is worth."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Final

from mypy_extensions import i64

from rummy_cli.engine.bitset import count_points
from rummy_cli.engine.rules import Rules
from rummy_cli.engine.scoring import RUMMY_FACTOR, Ending, Outcome, next_dealer
from rummy_cli.engine.table import PublicHand, RoundStart, Table
from rummy_cli.engine.view import View

# The networks cannot tell apart chances that are this near to 0 or 1, so points decide there.
_NEARLY_NONE: Final = 0.003
# In a play's merit, a point counts as this much chance of the game. That is only enough to part
# plays of equal chance, and a whole round's points never outweigh a certain win.
POINT_WORTH: Final = 0.00001
# Each seat puts this much into the stake beyond what it can lose, so that the stake is never 0.
_ANTE: Final = 0.002
# The scores of a round after which the chances are counted. Those between are interpolated.
_COUNTED_POINTS: Final = (0, 10, 25, 45, 70, 100, 140, 200, 300)
_OUT_OF_REACH: Final = 1000  # More points than a round can score.
_COURT_POINTS: Final = 10  # What a jack, a queen or a king is worth.


class Aim(Enum):
    """What a seat's plays are weighed for."""

    GAME = auto()  # The chance of winning the game. It is Expert's aim.
    # The same, with a little weight on points, which decide once the game is as good as settled.
    GAME_AND_POINTS = auto()
    POINTS = auto()  # The round's points alone.


class Standing:
    """The score of a game between two rounds, with the `number` and `first_seat` of the next."""

    def __init__(self, rules: Rules, totals: tuple[int, ...], number: int, first_seat: int) -> None:
        self.rules: Final = rules
        self.totals: Final = totals
        self.number: Final = number
        self.first_seat: Final = first_seat


def gains(rules: Rules, scores: list[int]) -> list[float]:
    """Return the points that each seat gained on the others' mean, given a round's scores."""
    total, others = sum(scores), len(scores) - 1
    sign = -1 if rules.scoring == "penalty" else 1
    return [sign * (score * others - (total - score)) / others for score in scores]


def merit(chance: float, points: float) -> float:
    """Return the number that plays are ranked by: the chance of the game, with points for ties."""
    return chance + POINT_WORTH * points


def bonus_factor(table: Table, hand: PublicHand) -> i64:
    """Return what this hand's score would be multiplied by if it went out: 2 for a rummy, or 1."""
    return RUMMY_FACTOR if table.can_earn_bonus(hand) else 1


def most_points(start: RoundStart) -> int:
    """Return a bound on what the winner of this round can collect."""
    most: int = (start.players - 1) * start.hand_size * _dearest_card(start)
    return most * (RUMMY_FACTOR if start.rummy_bonus else 1)


def _dearest_card(start: RoundStart) -> i64:
    """Return the most points that one card can be worth in this round."""
    return max(_COURT_POINTS, start.openings.ace_points)


class Race:
    """One seat's total against its best-placed opponent's, under any way of scoring a game."""

    def __init__(self, start: RoundStart, seat: i64) -> None:
        rules, totals = start.rules, start.totals
        self.penalties: Final = rules.scoring == "penalty"
        others = [totals[other] for other in range(len(totals)) if other != seat]
        best = min(others) if self.penalties else max(others)
        # The seat of the best-placed opponent.
        self.challenger: Final[i64] = next(
            other for other in range(len(totals)) if other != seat and totals[other] == best
        )
        self._own: Final[i64] = totals[seat]
        self._other: Final[i64] = best  # The challenger's total.
        self._target: Final[i64] = rules.target
        deals = rules.deals
        self._by_deals: Final = deals is not None
        self._is_last_deal: Final = deals is not None and start.number >= deals

    def lead(self) -> i64:
        """Return the points by which the seat is ahead, or a negative number if it is behind."""
        return self._other - self._own if self.penalties else self._own - self._other

    def points_to_win(self) -> i64:
        """Return the points that this round must bring for the seat to win the game with it.

        Before the last of a number of deals no score can, and the answer is out of reach.
        """
        if self._by_deals:
            return -self.lead() if self._is_last_deal else _OUT_OF_REACH
        return self._target - (self._other if self.penalties else self._own)

    def points_to_lose(self) -> i64:
        """Return the points that this round must go against the seat by to lose it the game."""
        if self._by_deals:
            return self.lead() if self._is_last_deal else _OUT_OF_REACH
        return self._target - (self._own if self.penalties else self._other)

    def cannot_lose(self, view: View) -> bool:
        """Whether the lead in a last deal is more than any opponent could still make up.

        The seat's points need never rise, since it can always discard the card that it draws.
        """
        if not self._is_last_deal:
            return False
        table = view.table
        own = table.hands[view.seat_index]
        held = count_points(view.hand_bits, table.openings.ace_points)
        for hand in table.hands:
            others = 0 if self.penalties else _cards_held(table) - own.size - hand.size
            most = (held + others * _dearest_card(table.start)) * bonus_factor(table, hand)
            if hand is not own and most >= self.lead():
                return False
        return True

    def cannot_win(self, view: View) -> bool:
        """Whether a last deal has too few points left in it to catch the leader."""
        if not self._is_last_deal:
            return False
        table, own = view.table, view.table.hands[view.seat_index]
        factor = bonus_factor(table, own)
        if self.penalties and table.start.players > 2:  # A third seat's rummy costs the leader too.
            factor = RUMMY_FACTOR
        return (_cards_held(table) - own.size) * _dearest_card(table.start) * factor < -self.lead()

    def going_out_can_lose(self, view: View) -> bool:
        """Whether going out might end, in another seat's favour, a game that is still open."""
        start = view.table.start
        if self.lead() > 0 or self.cannot_win(view):
            return False
        if self._by_deals:
            return self._is_last_deal
        # Under penalties, the seat that is pushed past the target ends the game for everyone.
        most = start.hand_size * _dearest_card(start) * RUMMY_FACTOR
        return self.penalties and start.players > 2 and max(start.totals) + most >= self._target


def _cards_held(table: Table) -> i64:
    """Return the number of cards in all the hands together."""
    total: i64 = 0
    for hand in table.hands:
        total += hand.size
    return total


class Stakes:
    """What one round is played for: each seat's chance of the game after any result of it.

    `count` gives the chances at a standing. However the round goes, each seat keeps its floor. What
    lies above the floors is the `stake`. The networks give each seat's share of the stake, so that
    they judge a round alike in a game of any length.
    """

    def __init__(self, start: RoundStart, count: Callable[[Standing], list[float]]) -> None:
        self._start: Final = start
        self._count: Final = count
        seats = range(start.players)
        self.races: Final = [Race(start, seat) for seat in seats]
        # Each seat's chance of the game before the cards are dealt.
        self.before: Final = count(
            Standing(start.rules, start.totals, start.number, start.first_seat)
        )
        # For each winner: some scores, and every seat's chance after each of them.
        self._points: Final = [self._points_to_count(seat) for seat in seats]
        self._chances: Final = [
            [
                self.chances_after(self._made_up_outcome(seat, points))
                for points in self._points[seat]
            ]
            for seat in seats
        ]
        self._answers: Final[dict[int, float]] = {}  # The cache of `chance_if`.
        results = [chances for of_winner in self._chances for chances in of_winner]
        # The least and the most that each seat's chance can be after the round.
        self.lowest: Final = [min([each[seat] for each in results]) for seat in seats]
        self.highest: Final = [max([each[seat] for each in results]) for seat in seats]
        # The chance that each seat is sure to keep, and the rest, which the round is played for.
        self.floors: Final = [lowest - _ANTE for lowest in self.lowest]
        self.stake: Final[float] = 1.0 - sum(self.floors)

    def chances_after(self, outcome: Outcome) -> list[float]:
        """Return each seat's chance of the game, once the round has ended like this."""
        start = self._start
        first_seat = (next_dealer(start.rules, start.dealer, outcome) + 1) % start.players
        totals = outcome.added_to(start.totals)
        return self._count(Standing(start.rules, totals, start.number + 1, first_seat))

    def chance_if(self, seat: i64, winner: i64, points: i64, doubt: i64 = 0) -> float:
        """Return the seat's chance of the game, if `winner` wins the round with this many points.

        With `doubt`, it is the mean over all the scores within that many points.
        """
        # The plays of one round ask the same few questions many times. The key packs all four
        # arguments into one number.
        key = points << 24 | doubt << 8 | winner << 4 | seat
        if key not in self._answers:
            self._answers[key] = self._interpolated(seat, winner, points, doubt)
        return self._answers[key]

    def _interpolated(self, seat: i64, winner: i64, points: i64, doubt: i64) -> float:
        """Work out `chance_if`, along straight lines between the scores that were counted."""
        counted, chances = self._points[winner], self._chances[winner]
        low, high = float(points - doubt), float(points + doubt)
        # `total` is the area under the curve from `low` to `high`. It is flat past the last score.
        total = chances[-1][seat] * max(0.0, high - max(low, counted[-1]))
        for above in range(1, len(counted)):
            left, right = float(counted[above - 1]), float(counted[above])
            if right > low and left <= high:
                start, end = max(left, low), min(right, high)
                first, last = chances[above - 1][seat], chances[above][seat]
                middle = first + (last - first) * ((start + end) / 2 - left) / (right - left)
                if not doubt:
                    return middle
                total += middle * (end - start)
        return total / (high - low) if doubt else chances[-1][seat]

    def chance_if_caught(self, seat: i64, winner: i64, own: i64, others: i64, doubt: i64) -> float:
        """Return the seat's chance of the game, if `winner` goes out and catches it.

        The seat gives up `own` points and the other losers `others`, give or take `doubt`.
        """
        if self.races[seat].penalties:
            return self.chance_if(seat, winner, own * (self._start.players - 1))
        return self.chance_if(seat, winner, own + others, doubt)

    def chance_after(self, seat: i64, points: i64) -> float:
        """Return the seat's chance of the game after it wins `points` in this round.

        Negative points are those that it alone gives up, to any opponent with equal chance.
        """
        if points >= 0:
            return self.chance_if(seat, seat, points)
        winners = [other for other in range(self._start.players) if other != seat]
        chances = [self.chance_if_caught(seat, winner, -points, 0, 0) for winner in winners]
        return sum(chances) / len(chances)

    def going_out_can_lose(self, view: View) -> bool:
        """Whether going out might end, in another seat's favour, a game that is still open."""
        return self.races[view.seat_index].going_out_can_lose(view)

    def share_of(self, seat: i64, chance: float) -> float:
        """Turn the seat's chance of the game into its share of the stake: 0 at the seat's floor."""
        return (chance - self.floors[seat]) / self.stake

    def share_before(self, seat: i64) -> float:
        """Return the seat's share of the stake before the cards are dealt."""
        return self.share_of(seat, self.before[seat])

    def chance_from(self, share: float, view: View) -> float:
        """Turn an estimate of the view's share of the stake into its chance of the game.

        The chance is exactly 0 or 1 in a last deal that is settled.
        """
        seat = view.seat_index
        if self.races[seat].cannot_lose(view):
            return 1.0
        if self.races[seat].cannot_win(view):
            return 0.0
        return self.hedged(seat, self.floors[seat] + self.stake * share)

    def chances_from(self, shares: list[float]) -> list[float]:
        """Turn estimates of every seat's share of the stake into chances that sum to 1."""
        chances = [
            min(max(floor + self.stake * shares[seat], self.lowest[seat]), self.highest[seat])
            for seat, floor in enumerate(self.floors)
        ]
        total = sum(chances)
        return [chance / total for chance in chances]

    def hedged(self, seat: i64, chance: float) -> float:
        """Return an estimated chance, kept short of 0 and 1, and within what a round can bring."""
        chance = min(max(chance, _NEARLY_NONE), 1.0 - _NEARLY_NONE)
        return min(max(chance, self.lowest[seat]), self.highest[seat])

    def _points_to_count(self, winner: i64) -> list[int]:
        """Return the winner's scores at which the chances are counted, and not interpolated.

        The chance jumps at the score that ends the game, so that and its neighbours are among them.
        """
        start, race = self._start, self.races[winner]
        losers: int = start.players - 1
        most = most_points(start)
        needed: int = race.points_to_win()
        jump = [(needed + step) * (losers if race.penalties else 1) for step in (-1, 0, 1)]
        return sorted({each for each in [*_COUNTED_POINTS, *jump, most] if 0 <= each <= most})

    def _made_up_outcome(self, winner: int, points: int) -> Outcome:
        """Make up the outcome of a round that `winner` wins with this many points.

        Under penalties, the losers are taken to share the points equally.
        """
        players: int = self._start.players
        penalties = self.races[winner].penalties
        scores = [points // (players - 1) if penalties else 0] * players
        scores[winner] = 0 if penalties else points
        return Outcome(Ending.OUT, winner, points, scores)
