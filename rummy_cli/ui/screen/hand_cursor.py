"""Key mode's cursor along the hand, the picked cards, and the commands that those stand for."""

from rummy_cli.engine.bitset import Cards, card_name, card_names, count_cards, has_several
from rummy_cli.engine.moves import LAYOFF, MELD
from rummy_cli.sitting.events import Scene
from rummy_cli.ui.drawing.styled_text import Target


class HandCursor:
    """Keeps track of the card under the cursor and the `picked` cards, as the hand changes."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.picked: Cards = 0
        self._place = 0

    def follow(self, scene: Scene) -> None:
        """Update the cursor and the picked cards for a new scene.

        The cursor goes to a card just drawn, or else stays on its card. The end of a turn unpicks
        all.
        """
        before, card, self.scene = self.scene.view, self.card(), scene
        is_same_turn = scene.view.has_drawn and before.table.turns == scene.view.table.turns
        self.go_to(scene.view.drawn if scene.view.has_drawn and not is_same_turn else card)
        self.picked &= scene.view.hand_bits if is_same_turn or not before.has_drawn else 0

    def card(self) -> Cards:
        """Return the card under the cursor."""
        return self.scene.hand[min(self._place, len(self.scene.hand) - 1)]

    def chosen(self) -> Cards:
        """Return the picked cards, or if there are none the card under the cursor."""
        return self.picked or self.card()

    def step(self, direction: int) -> None:
        """Move the cursor one card left (-1) or right (1), round the ends of the hand."""
        self._place = (self.scene.hand.index(self.card()) + direction) % len(self.scene.hand)

    def go_to(self, card: Cards) -> None:
        """Put the cursor on a card, if that is still in the hand."""
        if card in self.scene.hand:
            self._place = self.scene.hand.index(card)

    def toggle(self, cards: Cards) -> None:
        """Pick those of the cards that are not picked, and unpick the others."""
        self.picked ^= cards

    def command_for_enter(self, skips_confirmation: bool) -> str:
        """Return the meld, lay-off or discard command that the chosen cards stand for.

        A discard is written as a lone card, which asks first if the card could be laid. With
        `skips_confirmation` it is `discard CARD`, which does not ask.
        """
        chosen = self.chosen()
        kinds = {move.kind for move in self.scene.view.legal_moves() if move.bits == chosen}
        if count_cards(chosen) >= 3 and kinds != {LAYOFF}:
            return f"meld {card_names(chosen)}"
        if has_several(chosen) or LAYOFF in kinds:
            return f"layoff {card_names(chosen)}"
        return f"{'discard ' if skips_confirmation else ''}{card_name(chosen)}"

    def command_for_putting(self, cards: Cards, target: Target) -> str | None:
        """Return the command for putting cards on a meld, the pile or the felt, or else None."""
        place, number = target
        if place == "meld":
            return f"layoff {card_names(cards)} on {number}"
        if place == "pile":  # A lone card asks first, if it could be laid.
            return f"{'discard ' if has_several(cards) else ''}{card_names(cards)}"
        if place != "table":
            return None
        if count_cards(cards) >= 3:
            return f"meld {card_names(cards)}"
        # Too few cards for a meld stand for their lay-off, or else for the meld they are in.
        moves = self.scene.view.legal_moves()
        melds = [move for move in moves if move.kind == MELD and not cards & ~move.bits]
        fits = any(move.kind == LAYOFF and move.bits == cards for move in moves)
        return str(melds[0]) if melds and not fits else f"layoff {card_names(cards)}"
