"""The one game loop: it deals, shuffles, and asks each seat's bot for moves."""

from typing import Final

from rummy_cli.engine.cards import DECK, Cards, each
from rummy_cli.engine.chance import Stream
from rummy_cli.engine.errors import IllegalMoveError
from rummy_cli.engine.game import Game
from rummy_cli.engine.moves import DRAW, Move
from rummy_cli.engine.round import Deal
from rummy_cli.engine.rules import hand_size
from rummy_cli.engine.view import Bot

_NEW_DECK: Final = each(DECK)


class Host:
    """Runs a game. A seat with no bot waits for someone to call `play`."""

    def __init__(self, game: Game, seed: int, bots: list[Bot | None], deals: list[Deal]) -> None:
        self.game: Final = game
        self.seed: Final = seed
        self.bots: Final = bots
        self._choosers: Final = [None if bot is None else bot.choose for bot in bots]
        self._recorded: Final = deals

    def deal(self) -> None:
        """Start the next round: a recorded deal while they last, then one from the seed."""
        index = len(self.game.rounds)
        recorded = index < len(self._recorded)
        self.game.start_round(self._recorded[index] if recorded else self._fresh_deal(index))
        self._shuffle_stock()

    def play(self, move: Move) -> None:
        if move.kind == DRAW:
            if move.bits:  # Saying whether the guess was right would give the stock away.
                raise IllegalMoveError("draw takes no card: the stock is face down")
            self._shuffle_stock()
        self.game.play(move)
        self._shuffle_stock()

    def step(self) -> bool:
        """Deal or make one bot's move. False when the game is over or waits for a person."""
        game = self.game
        if game.winner is not None:
            return False
        if game.needs_deal():
            self.deal()
            return True
        current = game.rounds[-1]
        choose = self._choosers[current.table.turn]
        if choose is None:
            return False
        self.play(choose(current.view(current.table.turn)))
        return True

    def run(self) -> None:
        while self.step():
            pass

    def _fresh_deal(self, index: int) -> Deal:
        deck = _NEW_DECK.copy()
        Stream(self.seed, index).shuffle(deck)
        players = len(self.game.players)
        hands: list[Cards] = []
        for _ in range(players):
            hand: Cards = 0
            for _ in range(hand_size(players)):
                hand |= deck.pop()
            hands.append(hand)
        upcard = deck.pop()
        return Deal(self.game.next_dealer(), hands, upcard, deck)

    def _shuffle_stock(self) -> None:
        """Order whatever part of the stock has none: after a reshuffle, or in a partial record."""
        current = self.game.rounds[-1]
        if current.unordered:
            stream = Stream(self.seed, len(self.game.rounds) - 1, len(current.stocks))
            current.stack(stream.shuffled(current.unordered))
