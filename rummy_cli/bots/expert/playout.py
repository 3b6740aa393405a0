"""A round played to its end, a whole turn at a time and with no checks.

One seat may follow Expert's instinct; the others play as Hard does.
"""

from typing import Final

from mypy_extensions import i64

from rummy_cli.bots.expert.instinct import Instinct
from rummy_cli.bots.expert.state import PlayoutSeat, State
from rummy_cli.bots.tactics import best_discard, discardable, feeds, gains_from, worth_holding
from rummy_cli.engine.bitset import Cards, count_cards, count_points, tripled_ranks
from rummy_cli.engine.meld_solver import ANY_NUMBER, best_lay, find_deadwood, laid, way_out
from rummy_cli.engine.melds import run_completions
from rummy_cli.engine.moves import DRAW, TAKE
from rummy_cli.engine.scoring import Ending, score
from rummy_cli.engine.table import IDLE_TURNS_A_PLAYER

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
        if ending is None:
            taken = table.taken if table.has_drawn else self._pick_up(seat, self._opening)
            ending = self._finish_turn(seat, taken)
        while ending is None:
            seat = state.following(seat)
            ending = self._finish_turn(seat, self._pick_up(seat, FREE_CHOICE))
        left = [int(count_points(each.hand, state.openings.ace_points)) for each in state.seats]
        outcome = score(state.rules, left, ending, seat.index)
        self.winner, self.points = outcome.winner or 0, outcome.points
        return state.standing.after(self.winner, self.points)

    def _pick_up(self, seat: PlayoutSeat, choice: i64) -> Cards:
        """Returns the card taken from the pile, or 0 after a draw."""
        state = self._state
        top = state.top
        if choice == TAKE or (choice != DRAW and gains_from(seat.hand, top, state.openings)):
            seat.hand |= top
            seat.known |= top
            state.known |= top
            state.face_up ^= top
            return top
        seat.shunned |= top
        seat.hand |= state.draw(seat)
        return 0

    def _finish_turn(self, seat: PlayoutSeat, taken: Cards) -> Ending | None:
        state, rules = self._state, self._state.rules
        deadwood = find_deadwood(seat.hand, state.openings)
        bonus = rules.rummy_bonus and not seat.has_laid
        melds = 1 if rules.one_meld_per_turn and not bonus else ANY_NUMBER
        if way_out(seat.hand, state.openings, melds, seat.must_meld, rules.final_discard_required):
            seat.hand = 0
            return Ending.RUMMY if bonus else Ending.OUT
        instinct = self._instinct if seat.index == state.standing.seat else None
        state.idle_turns += 1
        if deadwood != seat.hand and self._lays_down(seat, deadwood, bonus, instinct):
            self._lay(seat)
        if instinct is None:
            avoid = feeds(state.following(seat).known, state.openings.ace)
            choices = discardable(seat.hand, deadwood, taken, avoid)
            card = best_discard(choices, deadwood, state.unseen(seat), state.openings)
        else:
            choices = discardable(seat.hand, deadwood, taken, 0)
            card = instinct.best_discard(state, seat, choices, deadwood)
        self._show(seat, card)
        seat.shunned |= card
        state.top = card
        return self._end_turn(seat)

    def _lays_down(
        self, seat: PlayoutSeat, deadwood: Cards, bonus: bool, mind: Instinct | None
    ) -> bool:
        state = self._state
        if mind is not None:
            return mind.lays_down(state, seat, deadwood)
        return not (bonus and worth_holding(state.fewest_cards_against(seat), state.stock_count))

    def _lay(self, seat: PlayoutSeat) -> None:
        state = self._state
        melds = 1 if state.rules.one_meld_per_turn else ANY_NUMBER
        lay = best_lay(seat.hand, state.openings, melds, seat.must_meld)
        cards = laid(lay)
        if not cards or cards == seat.hand:  # The whole hand would leave no final discard.
            return
        sets, runs = lay
        if tripled_ranks(sets) or runs & run_completions(runs, state.openings.ace):
            seat.must_meld = False
        state.openings = state.openings.after(sets, runs)
        state.melded |= cards
        state.idle_turns = 0
        seat.held -= count_cards(cards)
        seat.has_laid = True
        self._show(seat, cards)

    def _show(self, seat: PlayoutSeat, cards: Cards) -> None:
        seat.hand ^= cards
        seat.known &= ~cards
        self._state.known &= ~cards
        self._state.face_up |= cards

    def _end_turn(self, seat: PlayoutSeat) -> Ending | None:
        state = self._state
        if state.stock_count == 0:
            if state.rules.block:
                return Ending.BLOCK
            state.stock = state.face_up & ~state.melded & ~state.top
            state.stock_count = count_cards(state.stock)
            state.face_up ^= state.stock
        if state.idle_turns >= IDLE_TURNS_A_PLAYER * len(state.seats):
            return Ending.STALEMATE
        if seat.held <= 2 and state.openings.accepts() & ~state.melded == 0:
            most_held = max([int(each.held) for each in state.seats])
            if most_held <= (2 if state.rules.final_discard_required else 1):
                return Ending.STALEMATE
        return None
