"""Key mode's cursor along the hand, the picked cards, and the commands that those stand for."""

from rummy_cli.engine.bitset import Cards, card_name, card_names, count_cards, has_several
from rummy_cli.engine.moves import LAYOFF, MELD
from rummy_cli.sitting.events import Scene
from rummy_cli.ui.drawing.styled_text import Target


class HandCursor:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.picked: Cards = 0
        self._place = 0

    def follow(self, scene: Scene) -> None:
        """The cursor goes to a card just drawn, or else stays with its card. A turn unpicks all."""
        before, card, self.scene = self.scene.view, self.card(), scene
        is_same_turn = scene.view.has_drawn and before.table.turns == scene.view.table.turns
        self.go_to(scene.view.drawn if scene.view.has_drawn and not is_same_turn else card)
        self.picked &= scene.view.hand_bits if is_same_turn or not before.has_drawn else 0

    def card(self) -> Cards:
        return self.scene.hand[min(self._place, len(self.scene.hand) - 1)]

    def chosen(self) -> Cards:
        return self.picked or self.card()

    def step(self, direction: int) -> None:
        self._place = (self.scene.hand.index(self.card()) + direction) % len(self.scene.hand)

    def go_to(self, card: Cards) -> None:
        """A card that has left the hand leaves the cursor where it is."""
        if card in self.scene.hand:
            self._place = self.scene.hand.index(card)

    def toggle(self, cards: Cards) -> None:
        self.picked ^= cards

    def command_for_enter(self, is_meant: bool) -> str:
        """Unless it `is_meant`, a discard is typed as a lone card, which asks before a waste."""
        chosen = self.chosen()
        kinds = {move.kind for move in self.scene.view.legal_moves() if move.bits == chosen}
        if count_cards(chosen) >= 3 and kinds != {LAYOFF}:
            return f"meld {card_names(chosen)}"
        if has_several(chosen) or LAYOFF in kinds:
            return f"layoff {card_names(chosen)}"
        return f"{'discard ' if is_meant else ''}{card_name(chosen)}"

    def command_for_putting(self, cards: Cards, target: Target) -> str | None:
        place, number = target
        if place == "meld":
            return f"layoff {card_names(cards)} on {number}"
        if place == "pile":
            return f"discard {card_names(cards)}"
        if place != "table":
            return None
        if count_cards(cards) >= 3:
            return f"meld {card_names(cards)}"
        # Too few cards for a meld stand for their lay-off, or else for the meld they are in.
        moves = self.scene.view.legal_moves()
        melds = [move for move in moves if move.kind == MELD and not cards & ~move.bits]
        fits = any(move.kind == LAYOFF and move.bits == cards for move in moves)
        return str(melds[0]) if melds and not fits else f"layoff {card_names(cards)}"
