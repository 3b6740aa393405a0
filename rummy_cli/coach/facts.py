"""What makes one play better than another, as data. `sentences` puts it into words.

An out is an unseen card that would let more of a hand be laid.
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from rummy_cli.bots.expert.beliefs import CERTAIN, HOLDS, WANTS, WINS_WITH
from rummy_cli.bots.expert.plays import drawable_cards, going_out_can_lose
from rummy_cli.bots.expert.search import WeighedPlay
from rummy_cli.bots.expert.stakes import Race
from rummy_cli.bots.tactics import gains_from
from rummy_cli.coach.weighing import Gap, Weighing, discard_in
from rummy_cli.engine.bitset import DECK, Cards, count_cards, count_points, single_cards
from rummy_cli.engine.laying import cards_to_go_out
from rummy_cli.engine.meld_solver import ANY_NUMBER, way_out
from rummy_cli.engine.melds import melds_in
from rummy_cli.engine.moves import DRAW, TAKE
from rummy_cli.engine.scoring import RUMMY_FACTOR, Ending
from rummy_cli.engine.view import View

# What a play does to the round, from the worst to the best.
STAYS_IN, GOES_OUT, GOES_RUMMY = range(3)

SHORT_HAND = 3  # An opponent with no more cards than this has little left to shed.


class Topic(Enum):
    """What a fact measures, once the play is made."""

    GOING_OUT = auto()  # STAYS_IN, GOES_OUT or GOES_RUMMY.
    STAYING_IN = auto()  # The same, where going out could lose the game.
    FITS = auto()  # 1 if the discard fitted a meld on the table or in the hand, or else 0.
    RUMMY = auto()  # The chance of a rummy, where the other play gives the bonus up.
    DEADWOOD = auto()  # The number of cards outside melds.
    WINNING_OUTS = auto()  # Unseen cards that would go out next turn.
    OUTS = auto()  # Unseen cards that would improve the hand.
    HELD_OUTS = auto()  # Outs of this play alone that an opponent probably holds.
    FRESH_CARD = auto()  # OUTS for a draw, where the top discard would not improve the hand.
    WAYS = auto()  # The melds of three that the card kept, in place of the other, could join.
    POINTS = auto()  # The points in the hand.
    FEEDING = auto()  # The chance that the next player wants the discard.
    LAYOFFS = auto()  # Cards that an opponent could hold or draw, and lay off.
    HIDING = auto()  # The number of cards in the hand, since a short hand warns the others.


class Fact(NamedTuple):
    """One measurable way in which a play is better than another."""

    topic: Topic
    ours: float  # What the topic measures, such as a count of outs, after the better play.
    theirs: float  # The same after the other play.
    weight: float  # Roughly what share of the round's worth the fact accounts for.
    cards: Cards = 0  # The cards that make the difference.


# The share of the swing that one unit of each difference is typically worth. These only decide
# which true facts are worth telling.
_A_RUMMY = 0.25
_A_DEADWOOD_CARD = 0.04
_A_WINNING_DRAW, _AN_IMPROVING_DRAW = 0.5, 0.2
_A_WAY_TO_MELD = 0.0015
_A_WANTED_DISCARD, _A_WINNING_DISCARD = 0.08, 0.4
_A_LAYOFF, _A_LAYOFF_FROM_A_SHORT_HAND = 0.01, 0.02
_A_CARD_SHOWN = 0.0013
_ALL = 1.0  # The weight of a fact that settles the matter alone.

_SMALLEST_CHANCE_TOLD = 0.03
_SMALLEST_BONUS_TOLD = 20  # In points, unless the bonus would win the game.
_MOST_FACTS = 2
_SHARE_OF_THE_GAP = 0.07  # A fact that accounts for less does not explain the gap.
_SHARE_OF_THE_FIRST = 0.4  # A second fact that weighs less than this is left out.
# Where the first of these is told, the others would repeat its cards.
_REPEATS = {
    Topic.FITS: (Topic.DEADWOOD, Topic.OUTS, Topic.WAYS, Topic.FEEDING, Topic.POINTS),
    Topic.WINNING_OUTS: (Topic.OUTS, Topic.FRESH_CARD, Topic.WAYS),
    Topic.OUTS: (Topic.WAYS,),
}


class Aftermath:
    """The mover's position after one play: its hand, deadwood, outs and discard."""

    def __init__(self, weighing: Weighing, play: WeighedPlay) -> None:
        view = view_after(weighing.view, play)
        table = view.table
        self.view = view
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
        # The outs with which the hand would go out next turn.
        self.winning_outs = sum(card for card in unseen if _goes_out_with(view, card))
        # The cards that an opponent could hold or draw, and lay off.
        self.layoffs = table.openings.accepts() & ~table.face_up & ~self.hand
        self.discard = 0 if self.is_draw else discard_in(table.moves)
        taker = weighing.search.beliefs.opponents[0]
        # The chances that the next player can use the discard, and can go out with it.
        self.wanted = taker.expected(WANTS, self.discard) / CERTAIN
        self.fatal = taker.expected(WINS_WITH, self.discard) / CERTAIN


def view_after(view: View, play: WeighedPlay) -> View:
    """Return the view after a play. A take lays nothing, to compare fairly with a draw."""
    if play.moves[0].kind == TAKE and play.after.table.ending is None:
        return view.after([play.moves[0], play.after.table.moves[-1]])
    return play.after


def improving_cards(view: View) -> Cards:
    """Return the cards outside the hand and the melds that would let more of it be laid."""
    hand, table = view.hand_bits, view.table
    elsewhere = single_cards(DECK & ~hand & ~table.melded)
    return sum(card for card in elsewhere if hand and gains_from(hand, card, table.openings))


def _goes_out_with(view: View, card: Cards) -> bool:
    """Whether the card would go out on the seat's next turn, if the melds stay as they are."""
    table, own = view.table, view.table.hands[view.seat_index]
    melds = 1 if table.start.one_meld_per_turn and not table.can_earn_bonus(own) else ANY_NUMBER
    must_meld, must_discard = table.must_meld(own), table.start.final_discard_required
    return way_out(view.hand_bits | card, table.openings, melds, must_meld, must_discard) != 0


def ways_to_meld(view: View, card: Cards) -> list[Cards]:
    """List the melds of three that a card could make with the hand and the unseen cards."""
    if count_cards(view.hand_bits) < 2 + view.rules.final_discard_required:
        return []  # So small a hand can never lay a new meld.
    melds = melds_in(view.hand_bits | view.unseen() | card, view.table.openings.ace)
    return [meld for meld in melds if meld & card and count_cards(meld) == 3]


def telling_facts(weighing: Weighing, gap: Gap) -> list[Fact]:
    """Pick the one or two facts that best explain why one play beats another. There may be none."""
    facts = sorted(facts_for(weighing, gap), key=lambda fact: -fact.weight)
    repeats = [topic for fact in facts for topic in _REPEATS.get(fact.topic, ())]
    facts = [fact for fact in facts if fact.topic not in repeats]
    least = _SHARE_OF_THE_GAP * gap.share
    if facts and facts[0].topic is not Topic.FITS:
        least = max(least, _SHARE_OF_THE_FIRST * facts[0].weight)
    return [fact for fact in facts if fact.weight >= least][:_MOST_FACTS]


def facts_for(weighing: Weighing, gap: Gap) -> list[Fact]:
    """List the facts that are true after the plays, differ between them, and favour the better."""
    view = weighing.view
    ours, theirs = Aftermath(weighing, gap.best), Aftermath(weighing, gap.other)
    if ours.going_out > theirs.going_out:
        return [Fact(Topic.GOING_OUT, ours.going_out, theirs.going_out, _ALL)]
    if theirs.going_out:
        is_why = not ours.going_out and going_out_can_lose(view)
        return [Fact(Topic.STAYING_IN, STAYS_IN, theirs.going_out, _ALL)] if is_why else []
    if gap.best.after.table.ending is not None or gap.other.after.table.ending is not None:
        is_why = view.has_drawn and ours.points < theirs.points  # There is no next turn.
        return [Fact(Topic.POINTS, ours.points, theirs.points, _ALL)] if is_why else []
    if ours.is_draw:
        facts = [*_for_drawing(view, ours, theirs)]
    else:
        facts = [*_about_the_hand(weighing, ours, theirs), *_about_the_ways_to_meld(ours, theirs)]
        takes_to_meld = not view.has_drawn and view.table.top & improving_cards(view)
        if not takes_to_meld:  # The meld says more than the points that the swap saves.
            facts += _about_the_points(weighing, gap, ours, theirs)
    if view.has_drawn:  # A draw leaves open what will be laid and discarded.
        facts += [*_about_a_rummy(weighing, gap, ours, theirs), *_about_the_others(ours, theirs)]
    return [fact for fact in facts if fact.weight > 0]


def _for_drawing(view: View, ours: Aftermath, theirs: Aftermath) -> Iterator[Fact]:
    """Yield the facts that favour a draw (`ours`) over taking the top discard (`theirs`)."""
    if view.table.stock_count == 0:  # A draw would turn the pile over, whose cards are all seen.
        return
    outs, winners, unseen = ours.outs, ours.winning_outs, max(1, _count(ours.unseen))
    if winners and not cards_to_go_out(view, view.table.top):
        weight = _A_WINNING_DRAW * _count(winners) / unseen
        yield Fact(Topic.WINNING_OUTS, _count(winners), 0, weight, winners)
    if not view.table.top & improving_cards(view):
        yield Fact(Topic.FRESH_CARD, _count(outs), 0, _A_DEADWOOD_CARD, outs)
    elif ours.unseen == theirs.unseen:
        more = _count(outs) - _count(theirs.outs)
        weight = _AN_IMPROVING_DRAW * more / unseen
        yield Fact(Topic.OUTS, _count(outs), _count(theirs.outs), weight, outs & ~theirs.outs)


def _about_the_hand(weighing: Weighing, ours: Aftermath, theirs: Aftermath) -> Iterator[Fact]:
    """Yield the facts on how near each play leaves the hand to going out: deadwood and outs."""
    left, other_left = _count(ours.deadwood), _count(theirs.deadwood)
    if left < other_left:
        weight = _A_DEADWOOD_CARD * (other_left - left)
        yield Fact(Topic.DEADWOOD, left, other_left, weight, theirs.deadwood & ~ours.deadwood)
    loose = weighing.view.deadwood()
    if theirs.discard & ~loose and ours.discard & loose:
        yield Fact(Topic.FITS, 0, 1, _ALL, theirs.discard)
    if theirs.is_draw and ours.unseen != theirs.unseen:  # A restock makes the counts unlike.
        return
    unseen = max(1, _count(ours.unseen))
    for topic, cards, others, worth in (
        (Topic.WINNING_OUTS, ours.winning_outs, theirs.winning_outs, _A_WINNING_DRAW),
        (Topic.OUTS, ours.outs, theirs.outs, _AN_IMPROVING_DRAW),
    ):
        weight = worth * (_count(cards) - _count(others)) / unseen
        yield Fact(topic, _count(cards), _count(others), weight, cards & ~others)
    held, other_held = (
        _probably_held(weighing, one.outs & ~other.outs)
        for one, other in ((ours, theirs), (theirs, ours))
    )
    if ours.outs & ~theirs.outs & ~held:
        weight = _AN_IMPROVING_DRAW * (_count(other_held) - _count(held)) / unseen
        yield Fact(Topic.HELD_OUTS, _count(held), _count(other_held), weight, other_held)


def _probably_held(weighing: Weighing, cards: Cards) -> Cards:
    """Return those of the cards that some opponent is more likely than not to hold."""
    opponents = weighing.search.beliefs.opponents
    return sum(
        card
        for card in single_cards(cards)
        if any(2 * each.chance(HOLDS, card) > CERTAIN for each in opponents)
    )


def _about_the_ways_to_meld(ours: Aftermath, theirs: Aftermath) -> Iterator[Fact]:
    """Where the plays keep different unmelded cards, yield the fact of which melds in more ways."""
    kept, other_kept = ours.hand & ~theirs.hand, theirs.hand & ~ours.hand
    if _count(kept) == _count(other_kept) == 1 and kept & ours.deadwood:
        ways = len(ways_to_meld(ours.view, kept))
        other_ways = len(ways_to_meld(theirs.view, other_kept))
        if other_kept & theirs.deadwood:
            yield Fact(Topic.WAYS, ways, other_ways, _A_WAY_TO_MELD * (ways - other_ways), kept)


def _about_the_points(
    weighing: Weighing, gap: Gap, ours: Aftermath, theirs: Aftermath
) -> Iterator[Fact]:
    """Yield the fact that the better play holds fewer points, weighted by the risk of them."""
    chance = points = 0.0
    for ending, factor in (("other_rummy", RUMMY_FACTOR), ("other_out", 1), ("nobody_out", 1)):
        low, high = (weighing.chance_after(-factor * each.points) for each in (ours, theirs))
        chance += gap.best.endings[ending] * (low - high)
        points += gap.best.endings[ending] * factor * (theirs.points - ours.points)
    if ours.points < theirs.points:
        yield Fact(Topic.POINTS, ours.points, theirs.points, gap.swing.share(chance, points))


def _about_a_rummy(
    weighing: Weighing, gap: Gap, ours: Aftermath, theirs: Aftermath
) -> Iterator[Fact]:
    """Yield the fact that only the better play keeps the rummy bonus, if that is worth having."""
    chance = gap.best.endings["rummy"]
    if not ours.keeps_bonus or theirs.keeps_bonus or chance < _SMALLEST_CHANCE_TOLD:
        return
    plain, doubled = expected_prizes(weighing)
    gain = weighing.chance_after(doubled) - weighing.chance_after(plain)
    doubling = gap.swing.share(gain, doubled - plain)
    wins_the_game = plain < race_of(weighing).points_to_win() <= doubled
    # The bonus is worthless where any win ends the game.
    if doubling and (wins_the_game or doubled - plain >= _SMALLEST_BONUS_TOLD):
        yield Fact(Topic.RUMMY, chance, 0, chance * max(doubling, _A_RUMMY))


def _about_the_others(ours: Aftermath, theirs: Aftermath) -> Iterator[Fact]:
    """Yield the facts on what each play gives the opponents: a discard, lay-offs or a warning."""
    if theirs.wanted - ours.wanted >= _SMALLEST_CHANCE_TOLD:
        weight = _A_WANTED_DISCARD * (theirs.wanted - ours.wanted)
        weight += _A_WINNING_DISCARD * max(0.0, theirs.fatal - ours.fatal)
        yield Fact(Topic.FEEDING, ours.wanted, theirs.wanted, weight)
    offered, others = _count(ours.layoffs), _count(theirs.layoffs)
    is_short = ours.view.next_hand().size <= SHORT_HAND
    weight = (_A_LAYOFF_FROM_A_SHORT_HAND if is_short else _A_LAYOFF) * (others - offered)
    yield Fact(Topic.LAYOFFS, offered, others, weight, theirs.layoffs & ~ours.layoffs)
    held, other_held = _count(ours.hand), _count(theirs.hand)
    if held - other_held >= 3 and not is_short:
        yield Fact(Topic.HIDING, held, other_held, _A_CARD_SHOWN * (held - other_held))


def _count(cards: Cards) -> int:
    """Count cards as a plain int: mypy does not let an `i64` mix with floats."""
    return count_cards(cards)


def race_of(weighing: Weighing) -> Race:
    """Return where the mover stands in the game: its lead, and the points that would end it."""
    return weighing.search.context.stakes.races[weighing.view.seat_index]


def expected_prizes(weighing: Weighing) -> tuple[int, int]:
    """Return the points expected for going out, and for a rummy.

    Opponents who see a hand run down lay their melds and shed about half of their deadwood.
    The rummy's figure assumes that they lay nothing more.
    """
    opponents = weighing.search.beliefs.opponents
    deadwood: int = sum(each.deadwood_points for each in opponents) // CERTAIN
    whole_hands: int = sum(each.points for each in opponents) // CERTAIN
    return max(1, deadwood // 2), RUMMY_FACTOR * max(1, whole_hands)
