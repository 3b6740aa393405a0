"""What a seat believes about the cards that it cannot see."""

from typing import Final

from mypy_extensions import i64

from rummy_cli.bots.expert.features.cards import cards_in_play, opponent_seats
from rummy_cli.engine.bitset import Cards, card_index, count_cards, count_points, lowest_card
from rummy_cli.engine.view import View

# The belief network's outputs, for one opponent and one card.
HOLDS: Final = 0
SPARES: Final = 1  # It holds the card as deadwood.
WANTS: Final = 2  # Given the card, it could lay more.
WINS_WITH: Final = 3  # Given the card, it could go out.
QUESTIONS: Final = 4

# A chance travels as one byte, 255 times its square root, which keeps small chances precise.
CERTAIN: Final = 255 * 255
_CARD_INDEXES: Final = 64


class OpponentBeliefs:
    """Chances out of CERTAIN. `answers` has QUESTIONS bytes for each card in play, from `start`."""

    def __init__(self, view: View, seat: i64, answers: bytes, start: i64) -> None:
        self.seat: Final = seat
        known, unseen = view.table.hands[seat].known, view.unseen()
        self._roots: Final = bytearray(_CARD_INDEXES * QUESTIONS)
        # What the opponent is expected to hold, times CERTAIN.
        self.points: i64 = 0
        self.deadwood_points: i64 = 0
        self.deadwood_cards: i64 = 0
        cards = cards_in_play(view)
        while cards:
            card = lowest_card(cards)
            cards ^= card
            at = card_index(card) * QUESTIONS
            for question in range(QUESTIONS):
                self._roots[at + question] = answers[start + question]
            if card & known:
                self._roots[at + HOLDS] = 255
            elif not card & unseen:
                self._roots[at + HOLDS] = self._roots[at + SPARES] = 0
            start += QUESTIONS
            points, spares = (
                count_points(card, view.table.openings.ace_points),
                self.chance(SPARES, card),
            )
            self.points += points * self.chance(HOLDS, card)
            self.deadwood_points += points * spares
            self.deadwood_cards += spares

    def chance(self, question: i64, card: Cards) -> i64:
        root: i64 = self._roots[card_index(card) * QUESTIONS + question]
        return root * root

    def expected(self, question: i64, cards: Cards) -> i64:
        """The chances of these cards, summed."""
        total: i64 = 0
        while cards:
            card = lowest_card(cards)
            cards ^= card
            root: i64 = self._roots[card_index(card) * QUESTIONS + question]
            total += root * root
        return total


class Beliefs:
    """`opponents` are in playing order: the first takes our discards, and we take the last's."""

    def __init__(self, view: View, answers: bytes, start: i64) -> None:
        each_takes = count_cards(cards_in_play(view)) * QUESTIONS
        self.opponents: Final[list[OpponentBeliefs]] = []
        for seat in opponent_seats(view):
            self.opponents.append(OpponentBeliefs(view, seat, answers, start))
            start += each_takes
        # What all the opponents together are expected to hold, times CERTAIN.
        self.points: Final[i64] = sum([each.points for each in self.opponents])
        self.deadwood_points: Final[i64] = sum([each.deadwood_points for each in self.opponents])
        self.end: Final = start  # Where the next view's answers begin.
        self._in_stock: Final = bytearray(_CARD_INDEXES)  # Out of 255.
        self.likely_in_stock: Cards = 0
        cards = view.unseen()
        while cards:
            card = lowest_card(cards)
            cards ^= card
            free: i64 = CERTAIN
            for opponent in self.opponents:
                free -= opponent.chance(HOLDS, card)
            self._in_stock[card_index(card)] = max(1, free // 255)
            if free * 2 * (view.table.start.players - 1) > CERTAIN:
                self.likely_in_stock |= card
        # For each opponent: how many cards in the stock would take it out, and how many help.
        self.their_winning_outs: Final = [
            self._drawn_by(each, WINS_WITH, view.unseen()) for each in self.opponents
        ]
        self.their_outs: Final = [
            self._drawn_by(each, WANTS, view.unseen()) for each in self.opponents
        ]

    def in_stock(self, cards: Cards) -> i64:
        """How many of the cards are expected in the stock, times CERTAIN."""
        total: i64 = 0
        while cards:
            card = lowest_card(cards)
            cards ^= card
            total += self._in_stock[card_index(card)]
        return total * 255

    def unwanted(self, cards: Cards) -> i64:
        """How many of the cards are expected in the stock and useless to the previous player."""
        return self.in_stock(cards) - self._drawn_by(self.opponents[-1], WANTS, cards)

    def _drawn_by(self, opponent: OpponentBeliefs, question: i64, cards: Cards) -> i64:
        total: i64 = 0
        while cards:
            card = lowest_card(cards)
            cards ^= card
            total += opponent.chance(question, card) * self._in_stock[card_index(card)]
        return total // 255


def read_beliefs(views: list[View], answers: bytes) -> list[Beliefs]:
    """`answers` are the belief network's, to the `card_rows` of these views."""
    beliefs: list[Beliefs] = []
    for view in views:
        beliefs.append(Beliefs(view, answers, beliefs[-1].end if beliefs else 0))
    return beliefs
