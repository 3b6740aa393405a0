"""Where a play leaves the mover: its hand, its outs, and what it offers the others."""

from functools import cached_property

from rummy_cli.bots.expert.features.hand import Prospects
from rummy_cli.bots.expert.plays import drawable_cards
from rummy_cli.bots.expert.search import WeighedPlay
from rummy_cli.engine.bitset import DECK, Cards, count_cards, count_points, single_cards
from rummy_cli.engine.meld_solver import ANY_NUMBER, way_out
from rummy_cli.engine.melds import melds_in
from rummy_cli.engine.moves import DRAW, TAKE
from rummy_cli.engine.view import View


class Aftermath:
    """The mover's position after one play. What is slow to find is found when first asked for.

    An out is an unseen card that would meld, be laid off, or let the hand go out.
    """

    def __init__(self, before: View, play: WeighedPlay) -> None:
        view = play.after
        if play.moves[0].kind == TAKE and view.table.ending is None:
            # A take lays nothing here, to compare fairly with a draw.
            view = before.after([play.moves[0], view.table.moves[-1]])
        self.view, self.hand, table = view, view.hand_bits, view.table
        self.is_draw = play.moves[0].kind == DRAW
        self.keeps_bonus = table.can_earn_bonus(table.hands[view.seat_index])
        self.points: int = count_points(self.hand, table.openings.ace_points)
        self.deadwood = view.deadwood()
        self.discard = 0 if self.is_draw or not self.hand else table.top
        # The cards that the next draw could bring, for all that the mover knows.
        self.unseen = view.unseen() & (drawable_cards(view) if self.is_draw else DECK)
        # The cards that an opponent could hold or draw, and lay off.
        self.layoffs = table.openings.accepts() & ~table.face_up & ~self.hand

    @cached_property
    def outs(self) -> Cards:
        return improving_cards(self.view) & self.unseen | self.winning_outs

    @cached_property
    def winning_outs(self) -> Cards:
        """The outs with which the hand would go out next turn, if the melds stay as they are."""
        table, own = self.view.table, self.view.table.hands[self.view.seat_index]
        melds = 1 if table.start.one_meld_per_turn and not self.keeps_bonus else ANY_NUMBER
        rules = (melds, table.must_meld(own), table.start.final_discard_required)
        cards = self.unseen & (improving_cards(self.view) if self.deadwood else DECK)
        return sum(
            card
            for card in single_cards(cards)
            if way_out(self.hand | card, table.openings, *rules)
        )

    def melds_with(self, card: Cards, cards: Cards) -> list[Cards]:
        """List the melds of three that a card could make with two of these cards."""
        if count_cards(self.hand) < 2 + self.view.rules.final_discard_required:
            return []  # So small a hand can never lay a new meld.
        melds = melds_in(cards | card, self.view.table.openings.ace)
        return [meld for meld in melds if meld & card and count_cards(meld) == 3]


def improving_cards(view: View) -> Cards:
    """Return the cards outside the hand and the melds that would add nothing to the deadwood."""
    hand, table = view.hand_bits, view.table
    return Prospects(hand, table.openings, DECK & ~hand & ~table.melded, 0).outs if hand else 0
