"""Finding the facts that favour one play over another, and picking those that explain the gap."""

from collections.abc import Iterator

from rummy_cli.bots.expert.beliefs import CERTAIN, WANTS, WINS_WITH
from rummy_cli.bots.expert.styles import traits_of
from rummy_cli.bots.tactics import worth_holding
from rummy_cli.coach.decisions import cards_laid
from rummy_cli.coach.reasons import facts
from rummy_cli.coach.reasons.aftermath import Aftermath, improving_cards
from rummy_cli.coach.reasons.facts import Fact, Use
from rummy_cli.coach.weighing import Gap, Weighing
from rummy_cli.engine.bitset import Cards, count_cards, same_rank, single_cards
from rummy_cli.engine.legality import melds_accepting
from rummy_cli.engine.meld_solver import chain
from rummy_cli.engine.melds import melds_in
from rummy_cli.engine.scoring import RUMMY_FACTOR, Ending
from rummy_cli.engine.view import View

SHORT_HAND = 3  # An opponent with no more cards than this may go out at any turn.

# A fact with its weight: roughly the share of the swing that it accounts for.
_Weighed = tuple[float, Fact]

# The weight of one unit of each difference. These only decide which true facts are worth telling.
_A_RUMMY = 0.25
_A_DEADWOOD_CARD = 0.04
_A_WINNING_DRAW, _AN_IMPROVING_DRAW = 0.5, 0.2
_A_WAY_TO_MELD = 0.0015
_A_WANTED_DISCARD, _A_WINNING_DISCARD = 0.08, 0.4
_A_LAYOFF, _A_LAYOFF_FROM_A_SHORT_HAND = 0.01, 0.03
_A_WARNING = 0.01
_ALL = 1.0  # The weight of a fact that settles the matter alone.

_SMALLEST_CHANCE_TOLD = 0.03
_SHARE_OF_THE_GAP = 0.07  # A fact that accounts for less does not explain the gap.
_SHARE_OF_THE_FIRST = 0.4  # A second fact that weighs less than this is left out.
_SCORE_MATTERS = 1.5  # The score is told where it makes a cost this many times the bare points.
_ABOUT_OUTS = (facts.WinningOuts, facts.Outs, facts.EasierToMeld, facts.TakeMeldsNothing)

# The share of its points that an opponent keeps, for each card of deadwood that the mover has yet
# to meld: one who holds, one who lays at once, and one who also discards at random.
# tests/benchmarks/opponents.py checks them.
_KEPT_BY_A_HOLDER, _KEPT_BY_A_LAYER, _KEPT_BY_THE_CARELESS = 0.96, 0.82, 0.9


def telling_facts(weighing: Weighing, gap: Gap) -> list[Fact]:
    """Pick the one or two facts that best explain why one play beats another. There may be none."""
    weighed = sorted(_Comparison(weighing, gap).weighed_facts(), key=lambda each: -each[0])
    if not weighed or weighed[0][0] < _SHARE_OF_THE_GAP * gap.cost / gap.swing.points:
        return []
    (most, first), *others = weighed
    seconds = [
        fact
        for weight, fact in others
        if weight >= _SHARE_OF_THE_FIRST * most
        and not (isinstance(first, _ABOUT_OUTS) and isinstance(fact, _ABOUT_OUTS))
    ]
    return [first, *seconds[:1]]


def all_facts(weighing: Weighing, gap: Gap) -> list[Fact]:
    """List every fact that the coach might tell of two plays, however little it weighs."""
    found = [fact for _, fact in _Comparison(weighing, gap).weighed_facts()]
    return [*found, *circumstances(weighing, gap, found)]


def circumstances(weighing: Weighing, gap: Gap, told: list[Fact]) -> Iterator[Fact]:
    """Yield what makes the `told` facts pressing: an opponent's short hand, or the score."""
    view, race, table = weighing.view, weighing.race, weighing.view.table
    if any(play.after.table.ending for play in gap.plays):
        return
    ours, theirs = (Aftermath(view, play).points for play in gap.plays)
    shortest = min(view.opponents, key=lambda each: each.card_count)
    lays_more = cards_laid(gap.best.moves) & ~cards_laid(gap.other.moves)
    is_about_points = any(isinstance(fact, facts.FewerPoints) for fact in told)
    if shortest.card_count <= SHORT_HAND and (is_about_points or lays_more):
        yield facts.ShortHand(shortest.seat - 1, shortest.card_count)
    by_a_rummy = gap.best.endings["other_rummy"] > gap.best.endings["other_out"]
    limit = -(-int(race.points_to_lose()) // (RUMMY_FACTOR if by_a_rummy else 1))
    if table.start.players == 2 and view.has_drawn and ours < limit <= theirs:
        if view.rules.deals is None:  # In a last deal, that many points might only tie.
            yield facts.GameAtRisk(limit, by_a_rummy)
    elif view.rules.deals is None and not race.penalties and any(table.start.totals):
        needs, seat = min(
            (int(race.points_to_win()), view.seat_index),
            (int(race.points_to_lose()), race.challenger),
        )
        is_near = 0 < float(needs) < gap.swing.points / 2
        if is_near and gap.cost > max(1, _SCORE_MATTERS * gap.points):
            yield facts.NearTheEnd(seat, needs)


def use_of(view: View, card: Cards) -> Use | None:
    """Find what a card would do for the hand: fit a meld on the table, or make a new one."""
    table, hand = view.table, view.hand_bits | card
    if numbers := melds_accepting(table, card):
        return Use(card, 0, numbers[0])
    melds = [meld for meld in melds_in(hand, table.openings.ace) if meld & card]
    if melds:  # The one that leaves the least deadwood, and of those the shortest.
        meld = min(melds, key=lambda each: (_deadwood_without(view, hand, each), count_cards(each)))
        return Use(card, meld ^ card, 0)
    for number, meld in enumerate(table.melds, 1):
        links = chain(hand, meld, table.openings.ace)
        if links & card and number in melds_accepting(table, links):
            return Use(card, links ^ card, number)
    return None


def rummy_prize(weighing: Weighing, deadwood: Cards) -> int:
    """Estimate what a rummy would score against these opponents, for a hand with this deadwood."""
    points = 0.0
    for opponent in weighing.search.beliefs.opponents:
        traits = traits_of(weighing.search.context.styles[opponent.seat])
        has_laid = weighing.view.table.hands[opponent.seat].laid_earlier
        # One who thinks does not hold what would lose the game.
        is_fatal = weighing.chance_after(RUMMY_FACTOR * opponent.points // CERTAIN) == 1
        lays = max(traits.lays_early, has_laid, is_fatal * (1 - traits.by_rote))
        kept = _KEPT_BY_A_HOLDER + lays * (_KEPT_BY_A_LAYER - _KEPT_BY_A_HOLDER)
        kept += traits.careless * (_KEPT_BY_THE_CARELESS - _KEPT_BY_A_LAYER)
        points += float(opponent.points) / CERTAIN * kept ** _count(deadwood)
    return RUMMY_FACTOR * max(1, round(points))


class _Comparison:
    """Two plays of one decision side by side: the better one (ours) and another (theirs)."""

    def __init__(self, weighing: Weighing, gap: Gap) -> None:
        self._weighing, self._gap, self._view = weighing, gap, weighing.view
        self._ours, self._theirs = (Aftermath(weighing.view, play) for play in gap.plays)
        # The cards that only ours keeps, and those that only theirs does.
        self._kept = self._ours.hand & ~self._theirs.hand
        self._shed = self._theirs.hand & ~self._ours.hand

    def weighed_facts(self) -> list[_Weighed]:
        """List the facts that are true after the plays, differ between them, and favour ours."""
        view, ours, theirs = self._view, self._ours, self._theirs
        if any(play.after.table.ending for play in self._gap.plays):
            return [(_ALL, fact) for fact in self._on_the_ending()]
        loose, top = view.deadwood(), view.table.top
        if view.has_drawn and theirs.discard & ~loose and ours.discard & loose:
            use = use_of(view, theirs.discard)
            if use and not use.others & ours.discard:
                return [(_ALL, facts.ThrowsAMeldCard(use, ours.discard))]
        if view.has_drawn:
            found = [*self._on_the_hand(), *self._on_points(), *self._on_holding()]
            found += self._on_the_discard()
        elif not top & improving_cards(view):
            found = list(self._on_drawing() if ours.is_draw else self._on_swapping())
        elif ours.is_draw:
            found = list(self._on_drawing())
        else:
            found = [(_ALL, facts.TakeMelds(use)) for use in [use_of(view, top)] if use]
        return [(weight, fact) for weight, fact in found if weight > 0]

    def _on_the_ending(self) -> Iterator[Fact]:
        """Yield the one fact that matters where a play ends the round, if there is one."""
        view, ours, theirs = self._view, self._ours, self._theirs
        if not ours.hand and theirs.hand:
            missed = theirs.discard & cards_laid(self._gap.best.moves)
            missed = missed if view.has_drawn else view.table.top & improving_cards(view)
            use = use_of(view, missed) if missed else None
            yield facts.GoesOut(ours.view.table.ending is Ending.RUMMY, use)
        elif ours.hand and not theirs.hand:
            if self._weighing.stakes.going_out_can_lose(view):
                yield facts.StaysIn(-self._weighing.race.lead())
        elif view.has_drawn and ours.points < theirs.points:
            yield facts.FewerPoints(ours.points, theirs.points)

    def _on_drawing(self) -> Iterator[_Weighed]:
        """Yield the facts that favour a draw over taking the top discard."""
        view, ours = self._view, self._ours
        if (
            view.table.stock_count == 0
        ):  # A draw would turn the pile over, whose cards are all seen.
            return
        winners = ours.winning_outs
        yield _A_WINNING_DRAW * self._share(winners), facts.WinningOuts(winners)
        if not view.table.top & (improving := improving_cards(view)):
            yield _A_DEADWOOD_CARD, facts.TakeMeldsNothing(view.table.top, improving & ours.unseen)

    def _on_swapping(self) -> Iterator[_Weighed]:
        """Yield the facts that favour taking a card that melds nothing, over a draw."""
        if self._ours.unseen == self._theirs.unseen:  # A restock makes the counts unlike.
            yield from self._on_the_outs()
        yield from self._on_points()

    def _on_the_hand(self) -> Iterator[_Weighed]:
        """Yield the facts on how near each play leaves the hand to going out."""
        ours, theirs, kept, shed = self._ours, self._theirs, self._kept, self._shed
        more = _count(theirs.deadwood) - _count(ours.deadwood)
        yield _A_DEADWOOD_CARD * more, facts.LeavesDeadwood(theirs.deadwood & ~ours.deadwood)
        yield from self._on_the_outs()
        if _count(kept) == _count(shed) == 1 and kept & ours.deadwood and shed & theirs.deadwood:
            ways = len(ours.melds_with(kept, ours.hand | ours.unseen))
            others = len(theirs.melds_with(shed, theirs.hand | theirs.unseen))
            yield _A_WAY_TO_MELD * (ways - others), facts.EasierToMeld(kept, ways, shed, others)

    def _on_the_outs(self) -> Iterator[_Weighed]:
        """Yield the facts on the draws that would go out, or would meld, after ours alone."""
        ours, theirs = self._ours, self._theirs
        more = self._share(ours.winning_outs) - self._share(theirs.winning_outs)
        yield _A_WINNING_DRAW * more, facts.WinningOuts(ours.winning_outs & ~theirs.winning_outs)
        by_pair: dict[Cards, Cards] = {}
        for out in single_cards(ours.outs & ~theirs.outs):
            for meld in ours.melds_with(out, ours.hand):
                if meld & self._kept and meld & ours.deadwood:
                    by_pair[meld ^ out] = by_pair.get(meld ^ out, 0) | out
        if by_pair:
            pair = max(
                by_pair, key=lambda each: (_count(by_pair[each]), _count(each & ours.deadwood))
            )
            more = self._share(ours.outs) - self._share(theirs.outs)
            yield _AN_IMPROVING_DRAW * more, facts.Outs(pair, by_pair[pair])

    def _on_points(self) -> Iterator[_Weighed]:
        """Yield the fact that ours holds fewer points, weighted by the risk of being caught."""
        ours, theirs, gap = self._ours.points, self._theirs.points, self._gap
        chance = points = 0.0
        for ending, factor in (("other_rummy", RUMMY_FACTOR), ("other_out", 1), ("nobody_out", 1)):
            low, high = (self._weighing.chance_after(-factor * each) for each in (ours, theirs))
            chance += gap.other.endings[ending] * (low - high)
            points += gap.other.endings[ending] * factor * (theirs - ours)
        if ours < theirs:
            weight = gap.swing.cost(chance, points) / gap.swing.points
            yield weight, facts.FewerPoints(ours, theirs)

    def _on_holding(self) -> Iterator[_Weighed]:
        """Yield the facts on what theirs gives away by laying: the bonus, lay-offs or a warning."""
        view, ours, theirs, table = self._view, self._ours, self._theirs, self._view.table
        chance = self._gap.best.endings["rummy"]
        if ours.keeps_bonus and not theirs.keeps_bonus and chance >= _SMALLEST_CHANCE_TOLD:
            prize = rummy_prize(self._weighing, ours.deadwood)
            if self._weighing.race.points_to_win() > prize // RUMMY_FACTOR // 2:
                yield _A_RUMMY * chance, facts.KeepsRummy(chance, prize)
        others = {each.seat - 1: table.hands[each.seat - 1] for each in view.opponents}
        if sizes := [hand.size for hand in others.values() if not table.must_meld(hand)]:
            worth = _A_LAYOFF_FROM_A_SHORT_HAND if min(sizes) <= SHORT_HAND else _A_LAYOFF
            more = _count(theirs.layoffs) - _count(ours.layoffs)
            yield worth * more, facts.OpensLayoffs(theirs.layoffs & ~ours.layoffs)
        shown = _count(theirs.hand)
        fewest = min(_count(ours.hand), *(hand.size for hand in others.values()))
        if shown <= SHORT_HAND and worth_holding(fewest, table.stock_count):
            for seat, hand in others.items():
                traits = traits_of(self._weighing.search.context.styles[seat])
                if not hand.laid_earlier and not traits.lays_when_safe:
                    yield _A_WARNING, facts.Warns(seat, shown)
                    return

    def _on_the_discard(self) -> Iterator[_Weighed]:
        """Yield the fact that theirs is likelier to help the next player, with any sign of why."""
        safe, risky = self._ours.discard, self._theirs.discard
        taker = self._weighing.search.beliefs.opponents[0]
        wanted, wins = (
            float(taker.chance(question, risky) - taker.chance(question, safe)) / CERTAIN
            for question in (WANTS, WINS_WITH)
        )
        if wanted < _SMALLEST_CHANCE_TOLD:
            return
        fact, hand = facts.Feeds(taker.seat, safe, risky), self._view.next_hand()
        fitted, safe_fitted = (
            melds_accepting(each.view.table, each.discard) for each in (self._theirs, self._ours)
        )
        took, safe_took = (self._partners_held(card) for card in (risky, safe))
        is_careless = traits_of(self._weighing.search.context.styles[taker.seat]).careless
        if fitted and not safe_fitted:
            fact = fact._replace(fits=fitted[0])
        elif took and not safe_took:
            fact = fact._replace(took=took)
        elif not is_careless and not hand.discarded & same_rank(risky):
            fact = fact._replace(threw=hand.discarded & same_rank(safe) & ~safe)
        yield _A_WANTED_DISCARD * wanted + _A_WINNING_DISCARD * max(0.0, wins), fact

    def _partners_held(self, card: Cards) -> Cards:
        """Return the cards that the next player took and holds, which could meld with this one."""
        view, partners = self._view, 0
        known = view.next_hand().known
        for meld in melds_in(view.unseen() | known | card, view.table.openings.ace):
            if meld & card and count_cards(meld) == 3 and view.next_hand().size >= 2:
                partners |= meld & known
        return partners

    def _share(self, cards: Cards) -> float:
        """Return the share of the unseen cards that these are."""
        return _count(cards) / max(1, _count(self._ours.unseen))


def _deadwood_without(view: View, hand: Cards, meld: Cards) -> int:
    """Count the deadwood that a hand would have left, after laying this meld."""
    return _count(View(view.table, view.seat_index, hand ^ meld).deadwood())


def _count(cards: Cards) -> int:
    """Count cards as a plain int: mypy does not let an `i64` mix with floats."""
    return count_cards(cards)
