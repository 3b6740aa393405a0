"""Samples of the other players' hands, with each card about as likely as it is believed to be."""

import math

from rummy_cli.bots.expert.beliefs import CERTAIN, HOLDS, Beliefs
from rummy_cli.engine.bitset import Cards, single_cards
from rummy_cli.engine.rng import Rng
from rummy_cli.engine.sampling import Sampler, Weights
from rummy_cli.engine.view import View

_SAMPLES = 64
_WEIGHT_SCALE = 1000  # The least weight, 1, stands for a chance of 0.1%.
_SUREST = 0.99  # The highest chance that a card is given, since certainty would weigh infinitely.


def likely_sampler(view: View, beliefs: Beliefs) -> Sampler:
    """Return a sampler that deals the hidden cards as they are believed to lie.

    Its hands also have as many cards in melds as is believed.
    """
    deadwood = {each.seat: float(each.deadwood_cards) / CERTAIN for each in beliefs.opponents}
    return Sampler(view, _weights(view, beliefs), deadwood)


def likely_hands(view: View, beliefs: Beliefs) -> list[list[Cards]]:
    """Return samples of every seat's hand, with the view's own empty, to count their points.

    Points need no melds, so no time is spent on them. The seed never changes, so that a position
    always gets the same play.
    """
    sampler, rng = Sampler(view, _weights(view, beliefs)), Rng(0)
    samples = [sampler.hands(rng) for _ in range(_SAMPLES)]
    for hands in samples:
        hands[view.seat_index] = 0
    return samples


def _weights(view: View, beliefs: Beliefs) -> dict[int, Weights]:
    """Return the sampler's weight of each unseen card, for each opponent's seat.

    A card that weighs -log(1 - p) is picked for a hand with a chance of about p. Seats are dealt in
    order, so p is the chance given that no earlier seat has the card.
    """
    undealt = dict.fromkeys(single_cards(view.unseen()), CERTAIN)
    weights = {}
    for opponent in sorted(beliefs.opponents, key=lambda each: each.seat):
        by_card = {}
        for card in undealt:
            held: int = opponent.chance(HOLDS, card)
            chance = min(_SUREST, held / max(1, undealt[card]))
            by_card[card] = max(1, round(-_WEIGHT_SCALE * math.log(1 - chance)))
            undealt[card] -= held
        weights[opponent.seat] = by_card
    return weights
