"""Why one play is better than another, in a sentence or two."""

from rummy_cli.bots.expert.plays import drawable_cards
from rummy_cli.bots.expert.search import Search, WeighedPlay
from rummy_cli.bots.tactics import feeds
from rummy_cli.coach.facts import (
    GOES_RUMMY,
    Fact,
    Topic,
    expected_prizes,
    improving_cards,
    race_of,
    telling_facts,
)
from rummy_cli.coach.weighing import EQUAL, Gap, cards_laid, discard_in
from rummy_cli.engine.bitset import (
    Cards,
    card_name,
    card_names,
    count_cards,
    count_points,
    sorted_by_rank,
)
from rummy_cli.engine.legality import melds_accepting
from rummy_cli.engine.melds import melds_in
from rummy_cli.engine.moves import DRAW, TAKE
from rummy_cli.engine.scoring import RUMMY_FACTOR
from rummy_cli.engine.view import View
from rummy_cli.wording import as_object, counted, listed

_MOST_CARDS_NAMED = 5
_SMALL_EDGE = 0.015


def reason(search: Search, gap: Gap, names: list[str]) -> str:
    """The facts that favour the better play, or where there are none, the figures alone."""
    if facts := telling_facts(search, gap):
        return " ".join(map(_Wording(search, gap, names).sentence, facts))
    if gap.size < EQUAL:
        return "The two are of equal worth, as far as the coach can tell."
    if gap.size < _SMALL_EDGE:
        return "The edge is small, and no one thing accounts for it."
    ours, theirs = (each.endings["rummy"] + each.endings["out"] for each in gap)
    aim = "going out first"
    if round(ours, 2) <= round(theirs, 2):
        aim, ours, theirs = "winning", gap.best.chance, gap.other.chance
    return f"{_better_play(gap)} makes your chance of {aim} {ours:.0%}, against {theirs:.0%}."


def _better_play(gap: Gap) -> str:
    """The better play as a sentence's subject, named by what sets it apart."""
    best, other = gap.best.moves, gap.other.moves
    if best[0].kind in (DRAW, TAKE):
        return "Drawing" if best[0].kind == DRAW else f"Taking {card_name(best[0].bits)}"
    if not cards_laid(best) and discard_in(best) == discard_in(other):
        return "Laying nothing"
    if cards_laid(best) == cards_laid(other) and discard_in(best):
        return f"Discarding {card_name(discard_in(best))}"
    return "The better play"


def going_out_reason(play: WeighedPlay) -> str:
    return (
        "This goes rummy, which doubles the score." if play.endings["rummy"] else "This goes out."
    )


def use_of(view: View, card: Cards) -> str:
    """What a card would do for the hand, such as "makes 5h 6h 7h"."""
    for meld in melds_in(view.hand_bits | card, view.table.openings.ace):
        if meld & card:
            return f"makes {card_names(meld)}"
    if numbers := melds_accepting(view.table, card):
        return f"fits meld {numbers[0]}"
    return "can be laid off with a card of yours"


class _Wording:
    def __init__(self, search: Search, gap: Gap, names: list[str]) -> None:
        self._search, self._view, self._gap, self._names = search, search.view, gap, names
        self._is_pick_up = not search.view.has_drawn
        self._has_named_play = False

    def sentence(self, fact: Fact) -> str:
        return {
            Topic.GOING_OUT: self._going_out,
            Topic.RUMMY: self._rummy,
            Topic.DEADWOOD: self._deadwood,
            Topic.WINNING_OUTS: self._winning_outs,
            Topic.OUTS: self._outs,
            Topic.FRESH_CARD: self._fresh_card,
            Topic.PARTNERS: self._partners,
            Topic.POINTS: self._points,
            Topic.FEEDING: self._feeding,
            Topic.LAYOFFS: self._layoffs,
        }[fact.topic](fact)

    def _going_out(self, fact: Fact) -> str:
        if not self._is_pick_up:
            return going_out_reason(self._gap.best)
        how = "rummy" if fact.ours == GOES_RUMMY else "out"
        return f"{card_name(self._view.table.top)} lets you go {how}."

    def _rummy(self, fact: Fact) -> str:
        odds = f"({fact.ours:.0%} if you hold, none if you lay)"
        race, table = race_of(self._search), self._view.table
        plain_prize, rummy_prize = expected_prizes(self._search)
        if not plain_prize < race.points_to_win() <= rummy_prize:
            return f"Hold your melds, for the chance of a rummy and a doubled score {odds}."
        text = f"Hold your melds: a rummy could bring the {race.points_to_win()} you need {odds}."
        left = count_points(self._gap.other.after.hand_bits, table.openings.ace_points)
        if table.start.players == 2 and race.points_to_lose() <= left:
            text += " Being caught with these cards loses the game either way."
        return text

    def _deadwood(self, fact: Fact) -> str:
        top = self._view.table.top
        if self._is_pick_up and top & improving_cards(self._view):
            return f"{card_name(top)} {use_of(self._view, top)}."
        left = counted(int(fact.ours), "card")
        return f"{self._leaves()} {left} outside your melds, against {fact.theirs}."

    def _winning_outs(self, fact: Fact) -> str:
        if self._gap.best.moves[0].kind == DRAW:
            return f"Drawing {_either(fact.cards)} would let you go out now."
        return self._leaves_outs(fact, "to go out with")

    def _outs(self, fact: Fact) -> str:
        return self._leaves_outs(fact, "that would improve your hand")

    def _fresh_card(self, fact: Fact) -> str:
        top, unseen = card_name(self._view.table.top), count_cards(drawable_cards(self._view))
        draws = f"{fact.ours} of the {unseen} cards you might draw"
        return f"{top} would not let you lay more, while {draws} would."

    def _partners(self, fact: Fact) -> str:
        ways = counted(int(fact.ours), "unseen card")
        theirs = _number(fact.theirs)
        return f"{self._leaves()} {ways} to pair with your loose cards, against {theirs}."

    def _points(self, fact: Fact) -> str:
        endings, table = self._gap.best.endings, self._view.table
        caught = endings["other_rummy"] + endings["other_out"]
        factor = RUMMY_FACTOR if endings["other_rummy"] > endings["other_out"] else 1
        held = (
            f"{self._leaves()} {counted(int(fact.ours), 'point')} in your hand, not {fact.theirs}"
        )
        to_lose: int = race_of(self._search).points_to_lose()
        if table.start.players == 2 and factor * fact.ours < to_lose <= factor * fact.theirs:
            doubled = ", doubled by a rummy," if factor > 1 else ""
            return f"{held}: being caught with {fact.theirs}{doubled} would lose the game."
        return f"{held}, and your chance of being caught is {caught:.0%}."

    def _feeding(self, fact: Fact) -> str:
        table = self._view.table
        ours, theirs = (each.after.table.top for each in self._gap)
        taken = self._view.next_hand().known & feeds(theirs, table.openings.ace)
        name = as_object(self._names[table.next_seat(table.turn)])
        clue = f", having taken {card_names(taken)}" if taken else ""
        odds = f"{fact.theirs:.0%} against {fact.ours:.0%}"
        return (
            f"{card_name(theirs)} is likelier than {card_name(ours)} to help {name} ({odds}){clue}."
        )

    def _layoffs(self, fact: Fact) -> str:
        return f"The other play would let {_either(fact.cards)} be laid off."

    def _leaves(self) -> str:
        """The start of a sentence about the better play. Only the first such sentence names it."""
        if self._has_named_play:
            return "It also leaves"
        self._has_named_play = True
        return f"{_better_play(self._gap)} leaves"

    def _leaves_outs(self, fact: Fact, use: str) -> str:
        """A sentence on outs. It names the cards that make the difference, if they are few."""
        number, named = count_cards(fact.cards), ""
        if number <= _MOST_CARDS_NAMED and number == fact.ours - fact.theirs:
            names = " ".join(map(card_name, sorted_by_rank(fact.cards)))
            named = f" (it adds {names})" if fact.theirs else f" ({names})"
        ways = counted(int(fact.ours), "unseen card")
        return f"{self._leaves()} {ways} {use}{named}, against {_number(fact.theirs)}."


def _number(count: float) -> str:
    return str(count) if count else "none"


def _either(choices: Cards) -> str:
    return listed(map(card_name, sorted_by_rank(choices)), "or")
