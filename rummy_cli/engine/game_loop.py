"""The one game loop: it deals, shuffles, and asks each seat's bot for moves."""

from functools import lru_cache
from typing import Final

from mypy_extensions import i64

from rummy_cli.engine.bitset import DECK, Cards, card_at, order_of
from rummy_cli.engine.game import GameState
from rummy_cli.engine.moves import DRAW, Move
from rummy_cli.engine.rng import Rng
from rummy_cli.engine.round import Deal, Round
from rummy_cli.engine.view import Bot, CompiledBot
from rummy_cli.support.errors import IllegalMoveError

_NEW_DECK: Final = order_of(DECK)


@lru_cache(64)  # The games of a rotation have the same deals.
def _shuffled_deck(seed: int, index: int) -> bytes:
    deck = _NEW_DECK.copy()
    Rng(seed, index).shuffle(deck)
    return bytes(deck)


class GameLoop:
    """Runs a game.

    Every deal and shuffle comes from `seed`, except that the first rounds use the recorded
    `deals`. `bots` has one entry a seat, and a seat with None waits for someone to call `play`.
    A bot that has a method `round_ended(game, seat)` is told of each round's end.
    """

    def __init__(
        self, game: GameState, seed: int, bots: list[Bot | None], deals: list[Deal]
    ) -> None:
        self.game: Final = game
        self.seed: Final = seed
        self.bots: Final = bots
        self.deals: Final = deals

    def __reduce__(self) -> tuple[object, ...]:
        return GameLoop, (self.game, self.seed, self.bots, self.deals)

    def deal(self, dealer: int | None = None) -> None:
        """`dealer` replaces the seat whose turn it is to deal, unless the deal is recorded."""
        index = self.game.next_round_number() - 1
        dealer = self.game.next_dealer() if dealer is None else dealer
        deal = self.deals[index] if index < len(self.deals) else self._fresh_deal(index, dealer)
        self.game.start_round(deal)
        self._shuffle_stock(self.game.rounds[-1])

    def play(self, move: Move) -> None:
        self._play(self.game.rounds[-1], move)

    def step(self) -> bool:
        """Deal or make one bot's move. False when the game is over or waits for a person."""
        if self.game.needs_deal():
            self.deal()
            return True
        return self._let_bot_move(self.game.rounds[-1])

    def finish_round(self) -> None:
        """Let the bots move until the round ends or waits for a person."""
        current = self.game.rounds[-1]
        while self._let_bot_move(current):
            pass

    def run(self) -> None:
        """Play until the game is over or waits for a person."""
        while self.step():
            self.finish_round()

    def _let_bot_move(self, current: Round) -> bool:
        bot = self.bots[current.table.turn]
        if bot is None or current.outcome is not None:
            return False
        if isinstance(bot, CompiledBot):  # The same call, which compiles to a direct one.
            self._play(current, bot.choose(current.mover_view()))
        else:
            self._play(current, bot.choose(current.mover_view()))
        return True

    def _play(self, current: Round, move: Move) -> None:
        if move.kind == DRAW and not current.is_noted:
            if move.bits:  # Saying whether the guess was right would give the stock away.
                raise IllegalMoveError("draw takes no card: the stock is face down")
            self._shuffle_stock(current)
        self.game.play(move)
        self._shuffle_stock(current)
        if current.outcome is not None:
            self._tell_bots()

    def _tell_bots(self) -> None:
        for seat, bot in enumerate(self.bots):
            round_ended = getattr(bot, "round_ended", None)
            if round_ended is not None:
                round_ended(self.game, seat)

    def _fresh_deal(self, index: int, dealer: int) -> Deal:
        """Cards are dealt from the end of the shuffled deck, and what is left is the stock."""
        deck = _shuffled_deck(self.seed, index)
        size: i64 = self.game.hand_size
        left: i64 = len(deck)
        hands: list[Cards] = []
        for _ in self.game.players:
            hand: Cards = 0
            for place in range(left - size, left):
                hand |= card_at(deck[place])
            hands.append(hand)
            left -= size
        return Deal(dealer, hands, card_at(deck[left - 1]), bytearray(deck[: left - 1]))

    def _shuffle_stock(self, current: Round) -> None:
        """Shuffle the cards that have no order yet: after a reshuffle, or in a partial record."""
        stock = current.stock
        if stock.unordered and not current.is_noted:  # Nothing is invented for real cards.
            rng = Rng(self.seed, current.table.start.number - 1, len(stock.orders))
            stock.stack(rng.shuffled(stock.unordered))
