"""The coach's knowledge without words, for programs: who holds which card, and who will win."""

from collections.abc import Iterable

import numpy as np

from rummy_cli.bots.expert.beliefs import CERTAIN, HOLDS
from rummy_cli.bots.expert.evaluator import Evaluator
from rummy_cli.bots.expert.network import Floats
from rummy_cli.bots.expert.search import quick_bests
from rummy_cli.coach.coach import coach_of_position, read_against
from rummy_cli.coach.weighing import check_is_to_move
from rummy_cli.engine.bitset import DECK, single_cards
from rummy_cli.engine.card import Card, to_cards
from rummy_cli.engine.hidden_cards import hidden_cards
from rummy_cli.engine.view import View

_CARDS = single_cards(DECK)
_LEAST_CHANCE = 0.001  # The network's beliefs rule out no place that the rules allow.
_FITTING_STEPS = 60


def beliefs(view: View, against: str | Iterable[str] | None = None) -> dict[int, dict[Card, float]]:
    """Return, for each opponent's seat, the chance that it holds each of the 52 cards.

    What the moves prove is exactly 0 or 1, and a seat's chances sum to its number of cards.
    `against` is as for `advise`.
    """
    believed = coach_of_position(view, read_against(against)).matchup(view).beliefs(view)
    opponents, hands = believed.opponents, view.table.hands
    chances = {
        each.seat: {card: float(card & hands[each.seat].known != 0) for card in _CARDS}
        for each in opponents
    }
    for group in hidden_cards(view):
        if cards := single_cards(group.cards):
            held = np.array([[each.chance(HOLDS, card) for card in cards] for each in opponents])
            sizes = [group.held[each.seat] for each in opponents]
            for seat, row in zip(chances, _fitted(held / CERTAIN, sizes).tolist(), strict=True):
                chances[seat].update(zip(cards, row, strict=True))
    return {
        seat + 1: dict(zip(to_cards(by_card), by_card.values(), strict=True))
        for seat, by_card in chances.items()
    }


def _fitted(held: Floats, sizes: list[int]) -> Floats:
    """Scale the chances, a row for each hand, until the hands have their sizes and the stock has
    the rest (iterative proportional fitting).
    """
    places = np.maximum(np.vstack([held, 1 - held.sum(axis=0)]), _LEAST_CHANCE)
    wanted = np.array([*sizes, held.shape[1] - sum(sizes)])[:, None]
    for _ in range(_FITTING_STEPS):
        places *= wanted / np.maximum(places.sum(axis=1, keepdims=True), _LEAST_CHANCE)
        places /= places.sum(axis=0)
    return places[:-1]


def evaluate(views: Iterable[View], against: str | Iterable[str] | None = None) -> list[float]:
    """Return each mover's chance of winning the game, from its own view, in one batch.

    `against` is as for `advise`.
    """
    views, levels = list(views), read_against(against)
    matchups = [coach_of_position(view, levels).matchup(view) for view in views]
    batches: dict[Evaluator, list[int]] = {}  # The places of the views that each set judges.
    for at, view in enumerate(views):
        check_is_to_move(view)
        batches.setdefault(matchups[at].evaluator(view.rules), []).append(at)
    chances: dict[int, float] = {}
    for places in batches.values():
        bests = quick_bests([views[at] for at in places], [matchups[at] for at in places])
        chances.update(zip(places, (chance for _, chance in bests), strict=True))
    return [chances[at] for at in range(len(views))]
