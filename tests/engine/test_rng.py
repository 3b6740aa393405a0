"""The seeded generator."""

from rummy_cli.engine.bitset import DECK, card_at, single_cards
from rummy_cli.engine.rng import Rng


def test_the_shuffle_is_even():
    tops = [card_at(Rng(seed).shuffled(DECK)[0]) for seed in range(5200)]
    chi_squared = sum((tops.count(card) - 100) ** 2 / 100 for card in single_cards(DECK))
    assert 25 < chi_squared < 90  # 51 degrees of freedom.
