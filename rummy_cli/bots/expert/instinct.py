"""Expert's quick judgement: two linear scores with fitted weights.

It plays Expert's own seat in every play-out, and is the choice that the search must beat.
"""

from typing import Final

from mypy_extensions import i64

from rummy_cli.bots.expert.state import PlayoutSeat, State
from rummy_cli.bots.tactics import feeds
from rummy_cli.engine.bitset import Cards, count_cards, count_points, lowest_card, same_rank
from rummy_cli.engine.melds import completions, neighbours, run_completions

_TYPICAL_CARD_POINTS: Final = 6


class Instinct:
    def __init__(self, weights: dict[str, float]) -> None:
        # Throwing a card: what it sheds, what the hand keeps, and what it may give away.
        self.points_holding: Final = weights["points_holding"]
        self.points_laid: Final = weights["points_laid"]
        self.points_hurried: Final = weights["points_hurried"]
        self.outs_few: Final = weights["outs_few"]
        self.outs_four: Final = weights["outs_four"]
        self.outs_many: Final = weights["outs_many"]
        self.run_outs: Final = weights["run_outs"]
        self.shunned_outs: Final = weights["shunned_outs"]
        self.guarded_outs: Final = weights["guarded_outs"]
        self.out_points: Final = weights["out_points"]
        self.cards_with_outs: Final = weights["cards_with_outs"]
        self.rank_partners: Final = weights["rank_partners"]
        self.suit_partners: Final = weights["suit_partners"]
        self.one_from_run: Final = weights["one_from_run"]
        self.one_from_known: Final = weights["one_from_known"]
        self.feeds_rank: Final = weights["feeds_rank"]
        self.feeds_suit: Final = weights["feeds_suit"]
        self.open_set: Final = weights["open_set"]
        self.open_run: Final = weights["open_run"]
        self.rank_shunned: Final = weights["rank_shunned"]
        self.suit_shunned: Final = weights["suit_shunned"]
        # Laying down rather than holding.
        self.lay: Final = weights["lay"]
        self.lay_again: Final = weights["lay_again"]
        self.lay_against_one: Final = weights["lay_against_one"]
        self.lay_against_two: Final = weights["lay_against_two"]
        self.lay_against_three: Final = weights["lay_against_three"]
        self.lay_against_laid: Final = weights["lay_against_laid"]
        self.lay_stock: Final = weights["lay_stock"]
        self.lay_stock_ending: Final = weights["lay_stock_ending"]
        self.lay_known: Final = weights["lay_known"]
        self.lay_loose: Final = weights["lay_loose"]
        self.lay_to_one: Final = weights["lay_to_one"]
        self.lay_to_few: Final = weights["lay_to_few"]
        self.lay_outs: Final = weights["lay_outs"]
        self.lay_saves: Final = weights["lay_saves"]
        self.lay_forfeits: Final = weights["lay_forfeits"]
        self.lay_players: Final = weights["lay_players"]

    def best_discard(
        self, state: State, seat: PlayoutSeat, choices: Cards, deadwood: Cards
    ) -> Cards:
        best = lowest_card(choices)
        if best == choices:
            return best
        most = -1e9
        while choices:
            card = lowest_card(choices)
            choices ^= card
            merit = self.discard_merit(state, seat, card, deadwood)
            if merit > most:
                best, most = card, merit
        return best

    def discard_merit(self, state: State, seat: PlayoutSeat, card: Cards, deadwood: Cards) -> float:
        rival, unseen = state.following(seat), state.unseen(seat)
        point = self.points_laid if seat.has_laid else self.points_holding
        if rival.has_laid:
            point += self.points_hurried
        return (
            point * float(count_points(card, state.openings.ace_points))
            + self._promise(state, seat, rival, deadwood & ~card, unseen)
            + self._risk(state, rival, card, unseen)
        )

    def _promise(
        self, state: State, seat: PlayoutSeat, rival: PlayoutSeat, kept: Cards, unseen: Cards
    ) -> float:
        ace = state.openings.ace
        size = count_cards(kept)
        near = neighbours(kept, ace) & unseen
        runs = (seat.hand & ~kept) | state.openings.run_cards
        promise = (
            self.rank_partners * float(count_cards(same_rank(kept) & unseen))
            + self.suit_partners * float(count_cards(near))
            + self.one_from_run * float(count_cards(near & run_completions(runs, ace)))
            + self.one_from_known * float(count_cards(kept & feeds(rival.known, ace)))
        )
        outs = completions(kept, ace) & unseen
        if not outs:
            return promise
        an_out = self.outs_few if size < 4 else self.outs_four if size == 4 else self.outs_many
        run_outs = outs & near
        return (
            promise
            + an_out * float(count_cards(outs))
            + self.run_outs * float(count_cards(run_outs))
            + self.shunned_outs * float(count_cards(outs & same_rank(rival.shunned)))
            + self.guarded_outs * float(count_cards(outs & feeds(state.known, ace)))
            + self.out_points * float(count_points(outs, 1))
            + self.cards_with_outs * float(count_cards(kept & feeds(outs, ace)))
        )

    def _risk(self, state: State, rival: PlayoutSeat, card: Cards, unseen: Cards) -> float:
        ace = state.openings.ace
        rank, beside = same_rank(card), neighbours(card, ace)
        possible = unseen | rival.known
        risk = 0.0
        if count_cards(rank & possible) >= 2:
            risk += self.feeds_rank if rank & rival.known else self.open_set
            if rank & rival.shunned:
                risk += self.rank_shunned
        if card & run_completions(possible, ace):
            close = beside | neighbours(beside & possible, ace)
            risk += self.open_run * float(count_cards(close & possible))
            if close & rival.known:
                risk += self.feeds_suit
            if beside & rival.shunned:
                risk += self.suit_shunned
        return risk

    def lays_down(self, state: State, seat: PlayoutSeat, deadwood: Cards) -> bool:
        fewest = state.fewest_cards_against(seat)
        left = count_cards(deadwood) - 1
        urge = (
            self.lay
            + self.lay_stock * float(state.stock_count)
            + self.lay_known * float(count_cards(state.known & ~seat.known))
            + self.lay_loose * float(left)
            + self.lay_players * float(len(state.seats) - 2)
            + self._urge_from_race(state, fewest, left)
            + self._urge_from_score(state, seat, deadwood, fewest)
        )
        outs = completions(deadwood, state.openings.ace) & state.unseen(seat)
        urge += self.lay_outs * float(count_cards(outs))
        if seat.has_laid or not state.rules.rummy_bonus:
            urge += self.lay_again
        return urge > 0.0 or (state.rules.block and state.stock_count < len(state.seats))

    def _urge_from_race(self, state: State, fewest: i64, left: i64) -> float:
        urge = self.lay_to_one if left <= 1 else self.lay_to_few if left <= 3 else 0.0
        if state.stock_count < 6:
            urge += self.lay_stock_ending
        if fewest == 1:
            urge += self.lay_against_one
        elif fewest == 2:
            urge += self.lay_against_two
        elif fewest == 3:
            urge += self.lay_against_three
        elif fewest < state.table.start.hand_size:
            urge += self.lay_against_laid
        return urge

    def _urge_from_score(
        self, state: State, seat: PlayoutSeat, deadwood: Cards, fewest: i64
    ) -> float:
        """What laying saves if the round is lost, against what it forfeits if it is won."""
        standing, ace_points = state.standing, state.openings.ace_points
        rival = state.following(seat)
        factor = 2 if state.rules.rummy_bonus and not rival.has_laid else 1
        others = (len(state.seats) - 2) * fewest * _TYPICAL_CARD_POINTS - _TYPICAL_CARD_POINTS
        if_held = (count_points(seat.hand, ace_points) + others) * factor
        if_laid = max(0, count_points(deadwood, ace_points) + others) * factor
        saves = standing.after(rival.index, if_laid) - standing.after(rival.index, max(0, if_held))
        urge = self.lay_saves * saves
        if state.rules.rummy_bonus and not seat.has_laid:
            prize = (len(state.seats) - 1) * fewest * _TYPICAL_CARD_POINTS
            forfeits = standing.after(seat.index, 2 * prize) - standing.after(seat.index, prize)
            urge += self.lay_forfeits * forfeits
        return urge
