"""The one game loop: it deals, shuffles, and asks each seat's bot for moves."""

from functools import lru_cache
from typing import Final

from mypy_extensions import i64

from rummy_cli.engine.bitset import DECK, Cards, card_at, order_of
from rummy_cli.engine.game import GameState
from rummy_cli.engine.moves import DRAW, Move
from rummy_cli.engine.rng import Rng
from rummy_cli.engine.round import Deal, Round
from rummy_cli.engine.view import Bot, CompiledBot, View
from rummy_cli.support.errors import IllegalMoveError

_NEW_DECK: Final = order_of(DECK)


@lru_cache(64)  # A match plays the same deals again with the bots in other seats.
def _shuffled_deck(seed: int, index: int) -> bytes:
    """Return the deck as a seed shuffles it for one round, the first having `index` 0."""
    deck = _NEW_DECK.copy()
    Rng(seed, index).shuffle(deck)
    return bytes(deck)


class _BotAdapter(CompiledBot):
    """Wraps any other bot as a `CompiledBot`, which is the type that the loop asks for moves."""

    def __init__(self, bot: Bot) -> None:
        self._bot: Final = bot

    def choose(self, view: View) -> Move:
        return self._bot.choose(view)


class GameLoop:
    """Runs a game: deals its rounds, shuffles its stocks, and asks the bots for their moves.

    A bot that has a method `round_ended(game, seat)` is told of each round's end.
    """

    def __init__(
        self, game: GameState, seed: int, bots: list[Bot | None], deals: list[Deal]
    ) -> None:
        self.game: Final = game
        self.seed: Final = seed  # The source of every shuffle, and of each deal not recorded.
        self.bots: Final = bots  # By seat. A seat with None waits for somebody to call `play`.
        self.deals: Final = deals  # Recorded deals, which the first rounds use.

    def __reduce__(self) -> tuple[object, ...]:
        return GameLoop, (self.game, self.seed, self.bots, self.deals)

    def deal(self, dealer: int | None = None) -> None:
        """Begin the next round, with its recorded deal or else with one from the seed.

        `dealer` replaces the seat whose turn it is to deal, unless the deal is recorded.
        """
        index = self.game.next_round_number() - 1
        if dealer is None:
            dealer = self.game.next_dealer()
        deal = self.deals[index] if index < len(self.deals) else self._fresh_deal(index, dealer)
        self.game.start_round(deal)
        self._shuffle_stock(self.game.rounds[-1])

    def play(self, move: Move) -> None:
        """Make a move for the seat whose turn it is, and shuffle any new stock that it causes.

        If the round ends, the bots are told. A refused move raises IllegalMoveError.
        """
        current = self.game.rounds[-1]
        if move.kind == DRAW and not current.has_unknown_hand:
            if move.bits:  # Saying whether the guess was right would give the stock away.
                raise IllegalMoveError("draw takes no card: the stock is face down")
            self._shuffle_stock(current)  # A game from a file or a sample may have no order yet.
        self.game.play(move)
        self._shuffle_stock(current)
        if current.outcome is not None:
            self._tell_bots_round_ended()

    def step(self) -> bool:
        """Deal, or make one bot's move. Return False if the game is over or waits for a person."""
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
        """Let the mover's bot make one move. Return False if there is no bot, or no round on."""
        bot = self.bots[current.table.turn]
        if bot is None or current.outcome is not None:
            return False
        chooser = bot if isinstance(bot, CompiledBot) else _BotAdapter(bot)
        self.play(chooser.choose(current.mover_view()))
        return True

    def _tell_bots_round_ended(self) -> None:
        """Call `round_ended` on every bot that has that method."""
        for seat, bot in enumerate(self.bots):
            round_ended = getattr(bot, "round_ended", None)
            if round_ended is not None:
                round_ended(self.game, seat)

    def _fresh_deal(self, index: int, dealer: int) -> Deal:
        """Deal a round from the seed: hands and upcard off the deck's end, the rest as stock."""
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
        upcard, stock = card_at(deck[left - 1]), bytearray(deck[: left - 1])
        return Deal(dealer, hands, upcard, stock)

    def _shuffle_stock(self, current: Round) -> None:
        """Shuffle, from the seed, any cards of the stock whose order is not fixed yet.

        There are some after a reshuffle, or a deal that lists only part of the stock.
        """
        stock = current.stock
        if stock.unordered and not current.has_unknown_hand:  # Real cards get no invented order.
            rng = Rng(self.seed, current.table.start.number - 1, len(stock.orders))
            stock.stack(rng.shuffled(stock.unordered))
