"""What makes one play better than another, as data. `reasons.py` puts it into words."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from rummy_cli.bots.expert.beliefs import CERTAIN, WANTS, WINS_WITH
from rummy_cli.bots.expert.plays import drawable_cards
from rummy_cli.bots.expert.search import Search, WeighedPlay
from rummy_cli.bots.expert.stakes import Race
from rummy_cli.bots.tactics import feeds, gains_from
from rummy_cli.coach.weighing import Gap
from rummy_cli.engine.bitset import DECK, Cards, count_cards, count_points, single_cards
from rummy_cli.engine.laying import cards_to_go_out
from rummy_cli.engine.meld_solver import ANY_NUMBER, way_out
from rummy_cli.engine.moves import DRAW
from rummy_cli.engine.scoring import RUMMY_FACTOR, Ending
from rummy_cli.engine.view import View

STAYS_IN, GOES_OUT, GOES_RUMMY = range(3)


class Topic(Enum):
    """What a fact measures, once the play is made."""

    GOING_OUT = auto()  # STAYS_IN, GOES_OUT or GOES_RUMMY.
    RUMMY = auto()  # The chance of a rummy, where the other play gives the bonus up.
    DEADWOOD = auto()  # The number of cards outside melds.
    WINNING_OUTS = auto()  # Unseen cards that would go out next turn.
    OUTS = auto()  # Unseen cards that would improve the hand.
    FRESH_CARD = auto()  # OUTS for a draw, where the top discard would not improve the hand.
    PARTNERS = auto()  # Unseen cards that would pair up with the deadwood.
    POINTS = auto()  # The points in the hand.
    FEEDING = auto()  # The chance that the next player wants the discard.
    LAYOFFS = auto()  # Cards that an opponent could hold or draw, and lay off.


class Fact(NamedTuple):
    topic: Topic
    ours: float  # The figure after the better play.
    theirs: float  # The figure after the other play.
    weight: float  # Roughly how much of the winning chance the fact accounts for.
    cards: Cards = 0  # The cards that make the difference.


# The winning chance that one unit of each difference is typically worth. These only decide which
# true facts are worth telling.
_A_RUMMY = 0.25
_A_DEADWOOD_CARD = 0.04
_A_WINNING_DRAW, _AN_IMPROVING_DRAW, _A_PAIRING_DRAW = 0.5, 0.2, 0.03
_A_WANTED_DISCARD, _A_WINNING_DISCARD = 0.08, 0.4
_A_LAYOFF = 0.006

_SMALLEST_CHANCE_TOLD = 0.03
_SMALLEST_POINTS_TOLD = 3
_MOST_FACTS = 2
_SHARE_OF_THE_GAP = 0.15  # A fact that accounts for less does not explain the gap.


class Aftermath:
    """What can be checked on the table once a play is made."""

    def __init__(self, search: Search, play: WeighedPlay) -> None:
        view, table = play.after, play.after.table
        self.is_draw = play.moves[0].kind == DRAW
        self.hand = view.hand_bits
        self.going_out = STAYS_IN
        if not self.hand:
            self.going_out = GOES_RUMMY if table.ending is Ending.RUMMY else GOES_OUT
        self.keeps_bonus = table.can_earn_bonus(table.hands[view.seat_index])
        self.points: int = count_points(self.hand, table.openings.ace_points)
        self.deadwood = view.deadwood()
        self.unseen = view.unseen()
        if self.is_draw:  # Count only the cards that a draw could bring.
            self.unseen &= drawable_cards(view)
        self.outs = improving_cards(view) & self.unseen
        unseen = single_cards(self.unseen)
        self.winning_outs = sum(card for card in unseen if _goes_out_with(view, card))
        self.partners = feeds(self.deadwood, table.openings.ace) & self.unseen & ~self.outs
        if count_cards(self.hand) < 2 + table.start.final_discard_required:
            self.partners = 0  # So small a hand can never lay a new meld.
        self.layoffs = table.openings.accepts() & ~table.face_up & ~self.hand
        self.discard = 0 if self.is_draw or table.ending is not None else table.top
        taker = search.beliefs.opponents[0]
        self.wanted = taker.expected(WANTS, self.discard) / CERTAIN
        self.fatal = taker.expected(WINS_WITH, self.discard) / CERTAIN


def improving_cards(view: View) -> Cards:
    """The cards outside the hand and the melds that would let more of it be laid."""
    hand, table = view.hand_bits, view.table
    elsewhere = single_cards(DECK & ~hand & ~table.melded)
    return sum(card for card in elsewhere if hand and gains_from(hand, card, table.openings))


def _goes_out_with(view: View, card: Cards) -> bool:
    """Whether the card would go out on the seat's next turn, if the melds stay as they are."""
    table, own = view.table, view.table.hands[view.seat_index]
    melds = 1 if table.start.one_meld_per_turn and not table.can_earn_bonus(own) else ANY_NUMBER
    must_meld, must_discard = table.must_meld(own), table.start.final_discard_required
    return way_out(view.hand_bits | card, table.openings, melds, must_meld, must_discard) != 0


def telling_facts(search: Search, gap: Gap) -> list[Fact]:
    """The one or two facts that account for most of the gap. There may be none."""
    facts = sorted(facts_for(search, gap), key=lambda fact: -fact.weight)
    if any(fact.topic is Topic.WINNING_OUTS for fact in facts):  # Outs would repeat its cards.
        facts = [fact for fact in facts if fact.topic not in (Topic.OUTS, Topic.FRESH_CARD)]
    least = _SHARE_OF_THE_GAP * max([gap.size, *(fact.weight * 2 for fact in facts)])
    return [fact for fact in facts if fact.weight >= least][:_MOST_FACTS]


def facts_for(search: Search, gap: Gap) -> list[Fact]:
    """Every fact that is true after the plays, differs between them, and favours the better."""
    ours, theirs = Aftermath(search, gap.best), Aftermath(search, gap.other)
    if ours.going_out > theirs.going_out:
        return [Fact(Topic.GOING_OUT, ours.going_out, theirs.going_out, 1.0)]
    if gap.best.after.table.ending is not None or gap.other.after.table.ending is not None:
        return []  # There is no next turn to compare.
    if ours.is_draw:
        facts = list(_for_drawing(search.view, ours))
    else:
        facts = list(_about_the_hand(ours, theirs))
    if search.view.has_drawn:  # A draw leaves open what will be laid and discarded.
        facts += [
            *_about_the_stakes(search, gap, ours, theirs),
            *_about_the_opponents(ours, theirs),
        ]
    return [fact for fact in facts if fact.weight > 0]


def _for_drawing(view: View, ours: Aftermath) -> Iterator[Fact]:
    if view.table.stock_count == 0:  # A draw would turn the pile over, whose cards are all seen.
        return
    outs, winners, unseen = ours.outs, ours.winning_outs, max(1, _count(ours.unseen))
    if winners and not cards_to_go_out(view, view.table.top):
        weight = _A_WINNING_DRAW * _count(winners) / unseen
        yield Fact(Topic.WINNING_OUTS, _count(winners), 0, weight, winners)
    if outs and not view.table.top & improving_cards(view):
        weight = _AN_IMPROVING_DRAW * _count(outs) / unseen
        yield Fact(Topic.FRESH_CARD, _count(outs), 0, weight, outs)


def _about_the_hand(ours: Aftermath, theirs: Aftermath) -> Iterator[Fact]:
    left, other_left = _count(ours.deadwood), _count(theirs.deadwood)
    if left < other_left:
        weight = _A_DEADWOOD_CARD * (other_left - left)
        yield Fact(Topic.DEADWOOD, left, other_left, weight, theirs.deadwood & ~ours.deadwood)
    if theirs.is_draw and ours.unseen != theirs.unseen:  # A restock makes the counts unlike.
        return
    for topic, cards, others, worth in (
        (Topic.WINNING_OUTS, ours.winning_outs, theirs.winning_outs, _A_WINNING_DRAW),
        (Topic.OUTS, ours.outs, theirs.outs, _AN_IMPROVING_DRAW),
        (Topic.PARTNERS, ours.partners, theirs.partners, _A_PAIRING_DRAW),
    ):
        more = _count(cards) - _count(others)
        # A card that only pairs up is no gain if the other play lets it meld.
        if more > 0 and not (topic is Topic.PARTNERS and cards & theirs.outs):
            weight = worth * more / _count(ours.unseen)
            yield Fact(topic, _count(cards), _count(others), weight, cards & ~others)


def _about_the_stakes(
    search: Search, gap: Gap, ours: Aftermath, theirs: Aftermath
) -> Iterator[Fact]:
    endings = gap.best.endings
    if ours.keeps_bonus and not theirs.keeps_bonus and endings["rummy"] >= _SMALLEST_CHANCE_TOLD:
        plain_prize, rummy_prize = expected_prizes(search)
        doubling = _chance_after(search, rummy_prize) - _chance_after(search, plain_prize)
        if doubling:  # The bonus is worthless where any win ends the game.
            yield Fact(Topic.RUMMY, endings["rummy"], 0, endings["rummy"] * max(doubling, _A_RUMMY))
    if theirs.points - ours.points >= _SMALLEST_POINTS_TOLD:
        weight = sum(
            endings[ending]
            * (
                _chance_after(search, -factor * ours.points)
                - _chance_after(search, -factor * theirs.points)
            )
            for ending, factor in (
                ("other_rummy", RUMMY_FACTOR),
                ("other_out", 1),
                ("nobody_out", 1),
            )
        )
        yield Fact(Topic.POINTS, ours.points, theirs.points, weight)


def _about_the_opponents(ours: Aftermath, theirs: Aftermath) -> Iterator[Fact]:
    if theirs.wanted - ours.wanted >= _SMALLEST_CHANCE_TOLD:
        weight = _A_WANTED_DISCARD * (theirs.wanted - ours.wanted)
        weight += _A_WINNING_DISCARD * max(0.0, theirs.fatal - ours.fatal)
        yield Fact(Topic.FEEDING, ours.wanted, theirs.wanted, weight)
    offered, others = _count(ours.layoffs), _count(theirs.layoffs)
    if offered < others:
        weight = _A_LAYOFF * (others - offered)
        yield Fact(Topic.LAYOFFS, offered, others, weight, theirs.layoffs & ~ours.layoffs)


def _count(cards: Cards) -> int:
    """The number of cards as a plain int: mypy does not let an `i64` mix with floats."""
    return count_cards(cards)


def race_of(search: Search) -> Race:
    return search.context.stakes.races[search.view.seat_index]


def expected_prizes(search: Search) -> tuple[int, int]:
    """The points expected for going out, and for a rummy.

    Going out wins only deadwood, since opponents who see a hand run down lay their own melds.
    """
    opponents = search.beliefs.opponents
    deadwood: int = sum(each.deadwood_points for each in opponents) // CERTAIN
    whole_hands: int = sum(each.points for each in opponents) // CERTAIN
    return max(1, deadwood), RUMMY_FACTOR * max(1, whole_hands)


def _chance_after(search: Search, swing: int) -> float:
    """The chance of the game after a round won by `swing` points, or lost."""
    return search.context.stakes.chance_after(search.view.seat_index, swing)
