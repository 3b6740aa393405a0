"""What a seat believes about the cards that it cannot see."""

from typing import Final

from mypy_extensions import i64

from rummy_cli.bots.expert.features.cards import cards_in_play, opponent_seats
from rummy_cli.engine.bitset import Cards, card_index, count_cards, count_points, lowest_card
from rummy_cli.engine.view import View

# The belief network's outputs, for one opponent and one card.
HOLDS: Final = 0  # The opponent holds the card.
SPARES: Final = 1  # It holds the card as deadwood.
WANTS: Final = 2  # Given the card, it could lay more.
WINS_WITH: Final = 3  # Given the card, it could go out.
QUESTIONS: Final = 4  # How many outputs there are.

# The whole number that stands for a chance of 1. A chance is kept in one byte, as 255 times its
# square root, so that small chances stay precise. Squaring the byte gives it out of CERTAIN.
CERTAIN: Final = 255 * 255
_CARD_INDEXES: Final = 64  # Every `card_index` is below this.
# An opponent with no winning outs may yet get some, so each is credited with half of one more.
_OUTS_TO_COME: Final = CERTAIN // 2


class OpponentBeliefs:
    """The belief network's answers about one opponent, as chances out of CERTAIN.

    They are read from `answers` at `start`, which has QUESTIONS bytes for each card in play.
    """

    def __init__(self, view: View, seat: i64, answers: bytes, start: i64) -> None:
        self.seat: Final = seat
        known, unseen = view.table.hands[seat].known, view.unseen()
        # By card and by question: the chance as one byte.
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
            points = count_points(card, view.table.openings.ace_points)
            spares = self.chance(SPARES, card)
            self.points += points * self.chance(HOLDS, card)
            self.deadwood_points += points * spares
            self.deadwood_cards += spares

    def chance(self, question: i64, card: Cards) -> i64:
        """Return the chance, out of CERTAIN, that a question such as HOLDS is true of the card."""
        root: i64 = self._roots[card_index(card) * QUESTIONS + question]
        return root * root

    def expected(self, question: i64, cards: Cards) -> i64:
        """Return how many of the cards the question is expected to be true of, times CERTAIN."""
        total: i64 = 0
        while cards:
            card = lowest_card(cards)
            cards ^= card
            root: i64 = self._roots[card_index(card) * QUESTIONS + question]
            total += root * root
        return total


class Beliefs:
    """What one seat believes about every opponent's hand, and so about the stock.

    `opponents` are in playing order: the first takes our discards, and we take the last's.
    """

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
        # By card: its chance of being in the stock, out of 255.
        self._in_stock: Final = bytearray(_CARD_INDEXES)
        # The unseen cards with a fair chance of being in the stock, which are worth planning on.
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
        # By seat, with 0 for the view's own: the points expected in the hand, and the chance of
        # being the opponent who goes out, which is taken to follow its winning outs.
        self.points_by_seat: Final = [0] * view.table.start.players
        self.odds_by_seat: Final = [0.0] * view.table.start.players
        weights = [float(outs + _OUTS_TO_COME) for outs in self.their_winning_outs]
        for opponent, weight in zip(self.opponents, weights, strict=True):
            self.points_by_seat[opponent.seat] = opponent.points // CERTAIN
            self.odds_by_seat[opponent.seat] = weight / sum(weights)

    def in_stock(self, cards: Cards) -> i64:
        """Return how many of the cards are expected to be in the stock, times CERTAIN."""
        total: i64 = 0
        while cards:
            card = lowest_card(cards)
            cards ^= card
            total += self._in_stock[card_index(card)]
        return total * 255

    def unwanted(self, cards: Cards) -> i64:
        """Return how many of the cards the previous player would draw and pass on, times CERTAIN.

        They are those that are expected in the stock, and are useless to that player.
        """
        return self.in_stock(cards) - self._drawn_by(self.opponents[-1], WANTS, cards)

    def _drawn_by(self, opponent: OpponentBeliefs, question: i64, cards: Cards) -> i64:
        """Return how many of the cards are expected in the stock with the question true of them.

        With WANTS, they are the draws that would help the opponent. The number is times CERTAIN.
        """
        total: i64 = 0
        while cards:
            card = lowest_card(cards)
            cards ^= card
            total += opponent.chance(question, card) * self._in_stock[card_index(card)]
        return total // 255


def read_beliefs(views: list[View], answers: bytes) -> list[Beliefs]:
    """Return each view's beliefs, from the belief network's `answers` to their `card_rows`."""
    beliefs: list[Beliefs] = []
    for view in views:
        beliefs.append(Beliefs(view, answers, beliefs[-1].end if beliefs else 0))
    return beliefs
