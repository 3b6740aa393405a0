"""Which games are rated, and what their results add up to."""

import math

import pytest

from helpers import deal_text, rummy_json
from helpers.rated import FRESH, add_result
from rummy_cli.storage.rating import rated_games, terms_of, why_unrated
from rummy_cli.storage.record import Entry, Record, Result, Terms
from rummy_cli.storage.strength import NEWCOMER
from rummy_cli.transcript.reader import read_text


def test_old_results_give_a_start_that_stays_open_to_doubt():
    def old(level, won, assisted=False):
        return Entry("", 0, Result(level, won, 0, assisted), None)

    ignored = [old("expert", True, assisted=True), old("human", True), old("custom", True)]
    games = rated_games([old("hard", True), old("hard", False)] * 100 + ignored)
    assert len(games) == 200 and games[-1].after.value == pytest.approx(1800, abs=10)
    assert games[-2].after.deviation < 70 and 130 < games[-1].after.deviation < 140


@pytest.mark.parametrize(
    ("kinds", "rules", "notes", "reason"),
    [
        ("human human", "standard", FRESH, "you and one bot"),
        ("human hard hard", "standard", FRESH, "you and one bot"),
        ("human human hard", "standard", FRESH, "you and one bot"),
        ("human random", "standard", FRESH, "no rating"),
        ("human bot.py:Bot", "standard", FRESH, "no rating"),
        ("human hard", "standard", [], "not fresh"),
        ("human hard", "standard", [*FRESH, "x-assisted: yes"], "a hint"),
        ("human hard", "club rummy-bonus=none", FRESH, "without the rummy bonus"),
        ("human hard", "hand-size=6", FRESH, "under 7 cards"),
        ("human hard", "target=99", FRESH, "to 100 or more"),
        ("human hard", "target=500 deals=2", FRESH, "3 deals or more"),
    ],
)
def test_why_a_game_does_not_count(kinds, rules, notes, reason):
    hands = [""] * len(kinds.split())
    game = read_text(deal_text(*hands, kinds=kinds.split(), rules=rules, moves=notes)).game
    assert reason in why_unrated(game) and terms_of(game).opponent is None


@pytest.mark.parametrize(
    ("kinds", "rules", "terms"),
    [
        ("human normal", "standard", (1400, 1)),
        ("rival@1234 human", "club hand-size=7 target=500", (1234, 5)),
        ("human rival", "round-the-corner target=1 deals=20", (1400, 2)),
    ],
)
def test_the_terms_of_a_game_that_counts(kinds, rules, terms):
    game = read_text(deal_text("", "", kinds=kinds.split(), rules=rules, moves=FRESH)).game
    assert terms_of(game) == terms


@pytest.mark.parametrize(("rules", "rating"), [("target=100", 1569), ("target=500", 1615)])
def test_a_longer_game_moves_the_stored_rating_further(rules, rating):
    game = read_text(deal_text("", "", kinds=["human", "normal"], rules=rules, moves=FRESH)).game
    win = Result("normal", won=True, rummies=0, assisted=False)
    add_result(Record(pytest.fail), "1", win, terms_of(game))
    assert rummy_json("stats")["rating"]["value"] == rating


def test_a_new_result_starts_from_the_doubt_that_old_ones_left():
    win = Result("hard", True, 0, False)
    entries = [Entry("new", 1, win, Terms(1800, 1)), *[Entry("old", 0, win, None)] * 3]
    *_, old, new = rated_games(entries)
    assert (old.entry.game_id, new.entry.game_id) == ("old", "new")
    unwidened = NEWCOMER
    for entry in entries[1:]:
        unwidened = unwidened.after_game(1800, 1, entry.result.won)
    value, deviation = unwidened.rating
    assert old.after == pytest.approx((value, math.hypot(deviation, 120)), abs=0.01)
    assert new.before == old.after and new.after.value > old.after.value
