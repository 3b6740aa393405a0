"""Samples of the other players' hands, with each card about as likely as it is believed to be."""

from functools import cache
from random import Random

import numpy as np

from rummy_cli.bots.expert.beliefs import CERTAIN, HOLDS, Beliefs
from rummy_cli.bots.expert.network import Floats
from rummy_cli.engine.bitset import DECK, Cards, count_cards, single_cards
from rummy_cli.engine.view import View

_SAMPLES = 64


def likely_hands(view: View, beliefs: Beliefs) -> list[list[Cards]]:
    """Each sample has every seat's hand, with the view's own empty.

    This is Pareto sampling: each card draws a lot, weighed by its odds, and the lowest are held.
    """
    cards = single_cards(view.unseen())
    hands = np.zeros((_SAMPLES, view.table.start.players), np.int64)
    is_dealt = np.zeros((_SAMPLES, len(cards)), bool)
    for opponent in beliefs.opponents:
        public = view.table.hands[opponent.seat]
        chances = np.array([max(1, opponent.chance(HOLDS, card)) for card in cards])
        lots = _lots(opponent.seat)[:, : len(cards)] * (CERTAIN - chances) / chances
        lots[is_dealt] = np.inf
        held = lots.argsort(kind="stable")[:, : public.size - count_cards(public.known)]
        np.put_along_axis(is_dealt, held, True, axis=1)
        hands[:, opponent.seat] = np.array(cards, np.int64)[held].sum(axis=1) | public.known
    samples: list[list[Cards]] = hands.tolist()
    return samples


@cache
def _lots(seat: int) -> Floats:
    """They never change, so that a position always gets the same play."""
    rng = Random(seat)
    return np.array([[1 / rng.random() - 1 for _ in single_cards(DECK)] for _ in range(_SAMPLES)])
