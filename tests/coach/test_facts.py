"""Every fact that the coach finds, checked by a slow and plain calculation in random games."""

import re
from itertools import islice

import pytest

from helpers import (
    bits,
    described,
    in_plain_text,
    random_positions,
)
from helpers.coaching import NAMES
from rummy_cli.bots.expert.plays import drawable_cards
from rummy_cli.coach import reasons
from rummy_cli.coach.advice import chance_wanted
from rummy_cli.coach.facts import Topic, facts_for, ways_to_meld
from rummy_cli.coach.weighing import Weighing
from rummy_cli.engine.bitset import DECK, count_cards, count_points, single_cards
from rummy_cli.engine.laying import cards_to_go_out
from rummy_cli.engine.legality import melds_accepting
from rummy_cli.engine.meld_solver import find_deadwood
from rummy_cli.engine.moves import DRAW, TAKE
from rummy_cli.engine.scoring import Ending
from rummy_cli.support.machine import COMPILED

reason = in_plain_text(reasons.reason)


def after(view, play):
    if play.moves[0].kind == TAKE and play.after.table.ending is None:
        return view.after([play.moves[0], play.after.table.moves[-1]])
    return view if play.moves[0].kind == DRAW else play.after


def measured(topic, weighing, play):
    """Each fact's figure, worked out again by the slow and plain way."""
    view = after(weighing.view, play)
    table, hand, unseen = view.table, view.hand_bits, single_cards(view.unseen())
    deadwood = count_cards(find_deadwood(hand, table.openings))
    if play.moves[0].kind == DRAW:
        unseen = [card for card in unseen if card & drawable_cards(view)]
    if topic in (Topic.OUTS, Topic.FRESH_CARD):
        return sum(count_cards(find_deadwood(hand | c, table.openings)) <= deadwood for c in unseen)
    if topic is Topic.WINNING_OUTS:
        later = view.copy()
        later.table.turn, later.table.mover = view.seat_index, later.table.hands[view.seat_index]
        return sum(cards_to_go_out(later, card) != 0 for card in unseen)
    if topic is Topic.LAYOFFS:
        elsewhere = single_cards(DECK & ~table.face_up & ~hand)
        return sum(bool(melds_accepting(table, card)) for card in elsewhere)
    return {
        Topic.GOING_OUT: {Ending.RUMMY: 2, Ending.OUT: 1}.get(table.ending, 0),
        Topic.STAYING_IN: {Ending.RUMMY: 2, Ending.OUT: 1}.get(table.ending, 0),
        Topic.RUMMY: play.endings["rummy"],
        Topic.DEADWOOD: deadwood,
        Topic.POINTS: count_points(hand, view.rules.ace_points),
        Topic.FEEDING: chance_wanted(weighing, play),
        Topic.HIDING: count_cards(hand),
    }[topic]


@pytest.mark.parametrize("seed", range(20 if COMPILED else 3))
def test_a_fact_is_true_after_the_play_differs_between_the_plays_and_favours_the_advice(seed):
    lower_is_better = (Topic.DEADWOOD, Topic.POINTS, Topic.FEEDING, Topic.LAYOFFS)
    lower_is_better += (Topic.FITS, Topic.HELD_OUTS, Topic.STAYING_IN)
    games = (random_positions(seed * 10 + game) for game in range(4 if COMPILED else 1))
    for loop in (each for game in games for each in islice(game, 0, 120, 3)):
        weighing = Weighing(loop.game.rounds[-1].mover_view())
        for other in weighing.plays[1:6:2]:
            gap = weighing.gap(other)
            for fact in facts_for(weighing, gap):
                gain = (fact.ours - fact.theirs) * (-1 if fact.topic in lower_is_better else 1)
                assert gain > 0 or fact == (Topic.FRESH_CARD, 0, 0, fact.weight, 0)
                if fact.topic not in (Topic.WAYS, Topic.HELD_OUTS, Topic.FITS):
                    assert fact.ours == measured(fact.topic, weighing, gap.best), fact
                    if weighing.best.moves[0].kind != DRAW:
                        assert fact.theirs == measured(fact.topic, weighing, other), fact
            assert re.fullmatch(r"\w.*\.", reason(weighing, gap, NAMES))


def test_the_ways_to_meld_include_those_with_a_card_of_one_s_own_melds():
    view = described("As 3d 5c 7d 7s 8c 9h Jh Qh Kh", "Ks")
    assert len(ways_to_meld(view, bits("9h"))) == 6  # Three sets, and runs from 7h, 8h and 9h.
