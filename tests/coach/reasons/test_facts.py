"""Every claim that a fact makes, checked on the engine in random games under random rules."""

import random
import re
from itertools import combinations, islice

import pytest

from helpers import random_positions
from helpers.coaching import NAMES, reason, weigh
from rummy_cli.bots.expert.beliefs import WANTS
from rummy_cli.bots.levels import holds_back
from rummy_cli.coach.reasons import facts
from rummy_cli.coach.reasons.finding import all_facts
from rummy_cli.coach.reasons.sentences import Sentences
from rummy_cli.engine.bitset import count_cards, count_points, same_rank, single_cards
from rummy_cli.engine.laying import cards_to_go_out
from rummy_cli.engine.legality import melds_accepting
from rummy_cli.engine.meld_solver import find_deadwood
from rummy_cli.engine.melds import is_meld
from rummy_cli.engine.moves import DISCARD, DRAW, TAKE
from rummy_cli.engine.scoring import Ending, game_winner, score
from rummy_cli.support.machine import COMPILED

GAMES = 24 if COMPILED else 2


class Claims:
    """The check of each kind of fact, as a method named for it. None uses the coach's code."""

    def __init__(self, weighing, gap):
        self.weighing, self.view, self.gap = weighing, weighing.view, gap
        self.table, self.rules = self.view.table, self.view.rules
        self.ours, self.theirs = map(self.after, gap.plays)

    def after(self, play):
        """The position after a play. A take is followed by its discard, and lays nothing."""
        if play.moves[0].kind == TAKE and play.after.table.ending is None:
            return self.view.after([play.moves[0], play.after.table.moves[-1]])
        return self.view if play.moves[0].kind == DRAW else play.after

    def goes_out_with(self, view, card):
        later = view.copy()
        later.table.turn, later.table.mover = view.seat_index, later.table.hands[view.seat_index]
        return cards_to_go_out(later, card) != 0

    def helps(self, view, card):
        left = find_deadwood(view.hand_bits | card, view.table.openings)
        return count_cards(left) <= count_cards(view.deadwood())

    def is_meld(self, cards):
        return is_meld(cards, self.table.openings.ace)

    def points(self, view):
        return count_points(view.hand_bits, self.rules.ace_points)

    def is_used(self, use):
        assert not use.others & ~self.view.hand_bits
        cards = use.card | use.others
        return use.onto in melds_accepting(self.table, cards) if use.onto else self.is_meld(cards)

    def are_unseen(self, cards):
        return cards and not cards & ~self.ours.unseen()

    def wins_the_game(self, winner, held, ending):
        """Whether the seat wins the game by going out, with so many points in the next hand."""
        hands = [0] * self.table.start.players
        hands[self.table.next_seat(winner)] = held
        totals = score(self.rules, hands, ending, winner).added_to(self.table.start.totals)
        return game_winner(self.rules, totals, self.view.round_number) == winner

    def goes_out(self, is_rummy, use):
        assert not self.ours.hand_bits and self.theirs.hand_bits
        assert (self.ours.table.ending is Ending.RUMMY) == is_rummy
        assert use is None or self.is_used(use)

    def stays_in(self, behind):
        totals = list(self.table.start.totals)
        own, sign = totals.pop(self.view.seat_index), -1 if self.rules.scoring == "penalty" else 1
        assert self.ours.hand_bits and not self.theirs.hand_bits
        assert behind == max(sign * (total - own) for total in totals) >= 0

    def take_melds(self, use):
        assert self.gap.best.moves[0].kind == TAKE and use.card == self.table.top
        assert self.is_used(use)

    def take_melds_nothing(self, top, outs):
        assert top == self.table.top and not self.helps(self.view, top)
        assert not outs & ~self.view.unseen()
        for card in single_cards(outs):
            assert not find_deadwood(self.view.hand_bits | card, self.table.openings) & card or (
                self.helps(self.view, card) or self.is_in_a_meld(card)
            )

    def is_in_a_meld(self, card):
        pairs = combinations(single_cards(self.view.hand_bits), 2)
        return any(self.is_meld(card | sum(pair)) for pair in pairs)

    def throws_a_meld_card(self, use, instead):
        assert use.card == self.theirs.table.top and self.is_used(use)
        assert instead == self.ours.table.top and instead & self.view.deadwood()

    def leaves_deadwood(self, cards):
        assert cards and cards == self.theirs.deadwood() & ~self.ours.deadwood()
        assert count_cards(self.theirs.deadwood()) > count_cards(self.ours.deadwood())

    def winning_outs(self, cards):
        assert self.are_unseen(cards)
        for card in single_cards(cards):
            assert self.goes_out_with(self.ours, card)
            is_draw = self.gap.best.moves[0].kind == DRAW
            assert is_draw or not self.goes_out_with(self.theirs, card)

    def outs(self, pair, cards):
        assert self.are_unseen(cards) and not pair & ~self.ours.hand_bits
        assert pair & ~self.theirs.hand_bits
        for card in single_cards(cards):
            assert self.is_meld(pair | card) and count_cards(pair) == 2
            assert not self.helps(self.theirs, card) and not self.goes_out_with(self.theirs, card)

    def easier_to_meld(self, kept, ways, shed, other_ways):
        assert (kept, shed) == (self.theirs.table.top, self.ours.table.top) or self.ours.melds
        for view, card, said in (self.ours, kept, ways), (self.theirs, shed, other_ways):
            pairs = combinations(single_cards((view.hand_bits | view.unseen()) & ~card), 2)
            assert card & view.hand_bits
            assert said == sum(self.is_meld(card | sum(pair)) for pair in pairs)
        assert ways > other_ways

    def fewer_points(self, ours, theirs):
        assert self.points(self.ours) == ours < theirs == self.points(self.theirs)

    def keeps_rummy(self, chance, prize):
        own, other = (each.table.hands[self.view.seat_index] for each in (self.ours, self.theirs))
        assert self.rules.rummy_bonus and other.laid_earlier and not own.laid_earlier
        cards = sum(each.card_count for each in self.view.opponents)
        assert 0 < chance <= 1 and 2 <= prize <= 2 * cards * max(10, self.rules.ace_points)

    def feeds(self, seat, safe, risky, fits, took, threw):
        taker, hand = self.weighing.search.beliefs.opponents[0], self.view.next_hand()
        assert seat == self.table.next_seat(self.view.seat_index)
        assert (safe, risky) == (self.ours.table.top, self.theirs.table.top)
        assert taker.chance(WANTS, risky) > taker.chance(WANTS, safe)
        assert not fits or fits in melds_accepting(self.theirs.table, risky)
        assert not took & ~hand.known
        for card in single_cards(took):
            thirds = single_cards((self.view.unseen() | hand.known) ^ card)
            assert any(self.is_meld(risky | card | third) for third in thirds)
        thrown = [m.bits for by, m in self.table.events() if by == seat and m.kind == DISCARD]
        assert all(card in thrown and card & same_rank(safe) for card in single_cards(threw))
        assert not threw or self.weighing.matchup.levels[seat].text != "easy"

    def opens_layoffs(self, cards):
        assert cards and not cards & (self.theirs.table.face_up | self.theirs.hand_bits)
        assert not all(
            self.table.must_meld(self.table.hands[o.seat - 1]) for o in self.view.opponents
        )
        for card in single_cards(cards):
            assert melds_accepting(self.theirs.table, card)
            is_out_of_reach = card & (self.ours.hand_bits | self.ours.table.face_up)
            assert is_out_of_reach or not melds_accepting(self.ours.table, card)

    def warns(self, seat, cards):
        def holds(view):
            table = view.table.copy()
            table.mover, table.stock_count = table.hands[seat], self.table.stock_count
            return holds_back(table)

        assert cards == count_cards(self.theirs.hand_bits)
        assert holds(self.ours) and not holds(self.theirs)
        assert self.weighing.matchup.levels[seat].text in ("hard", "expert")

    def short_hand(self, seat, cards):
        assert (
            cards == self.table.hands[seat].size == min(o.card_count for o in self.view.opponents)
        )

    def game_at_risk(self, limit, by_a_rummy):
        winner, ending = 1 - self.view.seat_index, Ending.RUMMY if by_a_rummy else Ending.OUT
        assert not by_a_rummy or self.table.can_earn_bonus(self.table.hands[winner])
        assert self.wins_the_game(winner, limit, ending)
        assert not self.wins_the_game(winner, limit - 1, ending)
        assert self.points(self.ours) < limit <= self.points(self.theirs)

    def near_the_end(self, seat, needs):
        assert self.wins_the_game(seat, needs, Ending.OUT)
        assert not self.wins_the_game(seat, needs - 1, Ending.OUT)


def method_of(kind):
    return re.sub("(?<=.)([A-Z])", r"_\1", kind.__name__).lower()


def comparisons(seed):
    """Pairs of plays of one decision. Each is also tried with the worse play as the better."""
    against = random.Random(seed).choice(["easy", "normal", "hard", "expert"])
    for loop in islice(random_positions(seed), 0, 160, 3):
        weighing = weigh(loop.game.rounds[-1].mover_view(), against)
        for other in weighing.plays[1:8:2]:
            gap = weighing.gap(other)
            yield weighing, gap
            yield weighing, gap._replace(best=gap.other, other=gap.best)


@pytest.mark.parametrize("first_seed", range(0, 3 * GAMES, GAMES))
def test_every_fact_is_true_on_the_engine_and_makes_a_sentence(first_seed):
    seen = set()
    for seed in range(first_seed, first_seed + GAMES):
        for weighing, gap in comparisons(seed):
            claims, sentences = Claims(weighing, gap), Sentences(weighing.view, gap, NAMES)
            for fact in all_facts(weighing, gap):
                seen.add(type(fact))
                getattr(claims, method_of(type(fact)))(*fact)
                assert re.fullmatch(r"\S+( \S+)+\.", sentences.of(fact))
            assert re.fullmatch(r"(\w.*\.)?", reason(weighing, gap, NAMES))
    rare = {facts.StaysIn, facts.LeavesDeadwood}  # test_sentences.py sets these up.
    assert not COMPILED or seen | rare == set(facts.Fact.__args__)


def test_every_kind_of_fact_has_a_check():
    assert all(hasattr(Claims, method_of(kind)) for kind in facts.Fact.__args__)
