"""A round played to its end, a whole turn at a time and with no checks.

One seat may follow Expert's instinct; the others play as Hard does.
"""

from typing import Final

from mypy_extensions import i64

from rummy_cli.bots.expert.instinct import Instinct
from rummy_cli.bots.expert.state import Seat, State
from rummy_cli.bots.tactics import best_throw, feeds, gains_from, throwable, worth_holding
from rummy_cli.engine.cards import Cards, count, points, tripled_ranks
from rummy_cli.engine.melds import run_completions
from rummy_cli.engine.moves import DRAW, TAKE
from rummy_cli.engine.round import score
from rummy_cli.engine.rules import IDLE_TURNS_A_PLAYER
from rummy_cli.engine.solver import ANY_NUMBER, best_lay, laid, loose, way_out
from rummy_cli.engine.table import BLOCK, OUT, PLAYING, RUMMY, STALEMATE

FREE_CHOICE: Final = -1


class Playout:
    """`opening` (DRAW, TAKE or FREE_CHOICE) is how the first turn starts, if it has not yet."""

    def __init__(self, state: State, instinct: Instinct | None, opening: i64 = FREE_CHOICE) -> None:
        self._state: Final = state
        self._instinct: Final = instinct
        self._opening: Final = opening
        self.winner: i64 = 0
        self.points: i64 = 0

    def value(self, hands: list[Cards], luck: i64) -> float:
        """The standing seat's chance to win the game once this round is over."""
        state, table = self._state, self._state.table
        state.reset(hands, luck)
        seat = state.seats[table.turn]
        ending = table.ending
        if ending == PLAYING:
            taken = table.taken if table.has_drawn else self._pick_up(seat, self._opening)
            ending = self._finish_turn(seat, taken)
        while ending == PLAYING:
            seat = state.following(seat)
            ending = self._finish_turn(seat, self._pick_up(seat, FREE_CHOICE))
        left = [int(points(each.hand, state.spread.ace_points)) for each in state.seats]
        winner, won = score(left, ending, seat.index)
        self.winner, self.points = winner, won
        return state.standing.after(self.winner, self.points)

    def _pick_up(self, seat: Seat, choice: i64) -> Cards:
        """Returns the card taken from the pile, or 0 after a draw."""
        state = self._state
        top = state.top
        if choice == TAKE or (choice != DRAW and gains_from(seat.hand, top, state.spread)):
            seat.hand |= top
            seat.known |= top
            state.known |= top
            state.face_up ^= top
            return top
        seat.shunned |= top
        seat.hand |= state.draw(seat)
        return 0

    def _finish_turn(self, seat: Seat, taken: Cards) -> i64:
        state, rules = self._state, self._state.rules
        unmelded = loose(seat.hand, state.spread)
        bonus = rules.rummy_bonus and not seat.has_laid
        melds = 1 if rules.one_meld_per_turn and not bonus else ANY_NUMBER
        if way_out(seat.hand, state.spread, melds, seat.must_meld, rules.final_discard_required):
            seat.hand = 0
            return RUMMY if bonus else OUT
        instinct = self._instinct if seat.index == state.standing.seat else None
        state.idle_turns += 1
        if unmelded != seat.hand and self._lays_down(seat, unmelded, bonus, instinct):
            self._lay(seat)
        if instinct is None:
            avoid = feeds(state.following(seat).known, state.spread.ace)
            choices = throwable(seat.hand, unmelded, taken, avoid)
            card = best_throw(choices, unmelded, state.unseen(seat), state.spread)
        else:
            choices = throwable(seat.hand, unmelded, taken, 0)
            card = instinct.best_throw(state, seat, choices, unmelded)
        self._show(seat, card)
        seat.shunned |= card
        state.top = card
        return self._end_turn(seat)

    def _lays_down(self, seat: Seat, unmelded: Cards, bonus: bool, mind: Instinct | None) -> bool:
        state = self._state
        if mind is not None:
            return mind.lays_down(state, seat, unmelded)
        return not (bonus and worth_holding(state.fewest_cards_against(seat), state.stock_count))

    def _lay(self, seat: Seat) -> None:
        state = self._state
        melds = 1 if state.rules.one_meld_per_turn else ANY_NUMBER
        lay = best_lay(seat.hand, state.spread, melds, seat.must_meld)
        cards = laid(lay)
        if not cards or cards == seat.hand:  # The whole hand would leave no final discard.
            return
        sets, runs = lay
        if tripled_ranks(sets) or runs & run_completions(runs, state.spread.ace):
            seat.must_meld = False
        state.spread = state.spread.after(sets, runs)
        state.melded |= cards
        state.idle_turns = 0
        seat.held -= count(cards)
        seat.has_laid = True
        self._show(seat, cards)

    def _show(self, seat: Seat, cards: Cards) -> None:
        seat.hand ^= cards
        seat.known &= ~cards
        self._state.known &= ~cards
        self._state.face_up |= cards

    def _end_turn(self, seat: Seat) -> i64:
        state = self._state
        if state.stock_count == 0:
            if state.rules.block:
                return BLOCK
            state.stock = state.face_up & ~state.melded & ~state.top
            state.stock_count = count(state.stock)
            state.face_up ^= state.stock
        if state.idle_turns >= IDLE_TURNS_A_PLAYER * len(state.seats):
            return STALEMATE
        if seat.held <= 2 and state.spread.accepts() & ~state.melded == 0:
            most_held = max([int(each.held) for each in state.seats])
            if most_held <= (2 if state.rules.final_discard_required else 1):
                return STALEMATE
        return PLAYING
