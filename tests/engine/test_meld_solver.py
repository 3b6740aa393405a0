"""The solver against brute force that shares none of its code."""

import random
from functools import cache
from itertools import combinations

import pytest

from helpers import bits
from rummy_cli import RummyError, best_melds, parse_cards
from rummy_cli.engine.bitset import DECK, card_of, count_cards, count_points, single_cards
from rummy_cli.engine.meld_solver import ANY_NUMBER, best_lay, laid, way_out
from rummy_cli.engine.melds import Openings, ace_mode, is_meld, is_set, melds_in
from rummy_cli.engine.rules import Rules

ACES = ["low", "high", "wrap"]


@cache
def all_melds(ace):
    melds = set()
    for rank in range(13):
        four = [card_of(rank, suit) for suit in range(4)]
        melds |= {sum(four), *map(sum, combinations(four, 3))}
    end = {"low": 13, "high": 14, "wrap": 26}[ace]
    for suit in range(4):
        for start in range(13):
            for stop in range(start + 3, min(end, start + 13) + 1):
                melds.add(sum(card_of(rank % 13, suit) for rank in range(start, stop)))
    return frozenset(melds)


def remainders(hand, table, ace, melds, must_meld):
    """Every hand that some sequence of melds and single lay-offs can leave."""
    valid = all_melds(ace)
    possible = [meld for meld in valid if not meld & ~hand]
    seen, todo = set(), [(hand, frozenset(table), melds, must_meld)]
    while todo:
        state = todo.pop()
        if state in seen:
            continue
        seen.add(state)
        held, laid_down, left, barred = state
        for meld in possible if left else []:
            if not meld & ~held:
                todo.append((held ^ meld, laid_down | {meld}, left - 1, False))
        for card in [] if barred else single_cards(held):
            for meld in laid_down:
                if meld | card in valid:
                    todo.append((held ^ card, laid_down - {meld} | {meld | card}, left, False))
    return {state[0] for state in seen}


def crowded_position(rng, ace):
    """Cards from a few neighbouring ranks, often around the ace, so that melds compete."""
    start = rng.choice([9, 10, 11, rng.randrange(13)])
    ranks, suits = rng.choice([(4, 4), (6, 4), (7, 3), (13, 2)])
    pool = sum(card_of((start + r) % 13, s) for r in range(ranks) for s in range(suits))
    table, openings = [], Openings(ace_mode(Rules(ace=ace)), rng.choice([1, 11, 15]))
    for _ in range(rng.randrange(3)):
        if fitting := sorted(m for m in all_melds(ace) if not m & ~pool and count_cards(m) <= 4):
            meld = rng.choice(fitting)
            table.append(meld)
            pool ^= meld
            openings = openings.after(meld, 0) if is_set(meld) else openings.after(0, meld)
    singles = single_cards(pool)
    return sum(rng.sample(singles, min(len(singles), rng.randint(2, 11)))), table, openings


@pytest.mark.parametrize("ace", ACES)
@pytest.mark.parametrize(
    ("melds", "must_meld"),
    [(ANY_NUMBER, False), (ANY_NUMBER, True), (1, False), (1, True), (0, False)],
)
def test_best_lay_and_way_out_match_brute_force(ace, melds, must_meld):
    rng = random.Random(f"{ace}{melds}{must_meld}")
    for _ in range(400):
        hand, table, openings = crowded_position(rng, ace)
        possible = remainders(hand, table, ace, melds, must_meld)
        left = hand ^ laid(best_lay(hand, openings, melds, must_meld))
        assert left in possible
        least = min(count_points(rest, openings.ace_points) for rest in possible)
        assert count_points(left, openings.ace_points) == least
        for must_discard in (False, True):
            endings = {rest for rest in possible if count_cards(rest) in (1, int(must_discard))}
            goal = way_out(hand, openings, melds, must_meld, must_discard)
            assert hand ^ goal in endings if goal else not endings


@pytest.mark.parametrize("ace", ACES)
def test_melds_are_recognised_and_listed(ace):
    mode, rng = ace_mode(Rules(ace=ace)), random.Random(ace)
    assert sorted(melds_in(DECK, mode)) == sorted(all_melds(ace))
    for meld in sorted(all_melds("wrap")):
        for candidate in (meld, meld ^ rng.choice(single_cards(DECK))):
            assert is_meld(candidate, mode) == (candidate in all_melds(ace))


@pytest.mark.parametrize(
    ("hand", "rules", "points"),
    [
        ("4s 5s 6s Kd", "standard", 10),
        ("7c 7d 7h 7s 8s 9s", "standard", 0),
        ("Qh Kh Ah", "standard", 21),
        ("Qh Kh Ah 2h 3h", "ace=high", 5),
        ("Qh Kh Ah 2h 3h", "ace=wrap", 0),
        ("Ah As 4d", "round-the-corner", 26),
        ("", "standard", 0),
    ],
)
def test_best_melds(hand, rules, points):
    best = best_melds(parse_cards(hand), rules)
    assert best.points == points
    assert sorted([*best.deadwood, *(c for meld in best.melds for c in meld)]) == sorted(
        parse_cards(hand)
    )


@pytest.mark.parametrize("ace", ACES)
def test_best_melds_takes_any_number_of_cards(ace):
    rng, deck = random.Random(5), parse_cards("A-Kc A-Kd A-Kh A-Ks")
    assert best_melds(deck, f"ace={ace}").points == 0
    for size in range(12, 52, 3):
        for meld in best_melds(rng.sample(deck, size), f"ace={ace}").melds:
            assert bits(" ".join(map(str, meld))) in all_melds(ace)


def test_best_melds_refuses_what_is_not_a_hand():
    with pytest.raises(RummyError, match="named twice"):
        best_melds(parse_cards("4s") * 2)
    with pytest.raises(RummyError, match="not a card"):
        best_melds(["4s"])
