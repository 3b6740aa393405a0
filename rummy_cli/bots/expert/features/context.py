"""The rules, the state of the table and the score, as every network sees them."""

import math
from typing import Final

from mypy_extensions import i64

from rummy_cli.bots.expert.features.rows import FeatureRows
from rummy_cli.engine.bitset import DECK, count_cards
from rummy_cli.engine.melds import ace_mode, neighbours
from rummy_cli.engine.rules import Rules, hand_size
from rummy_cli.engine.scoring import RUMMY_FACTOR
from rummy_cli.engine.table import PublicHand, RoundStart, Table

_POINTS_A_ROUND: Final = 60  # Roughly. It turns rounds left into a distance like points left.
_OUT_OF_REACH: Final = 1000
_DECIDED: Final = 100_000


class Race:
    """One seat's total against its best-placed opponent's, under any way of scoring a game."""

    def __init__(self, rules: Rules, totals: tuple[int, ...], number: int, seat: i64) -> None:
        """`number` is that of the round being played."""
        self.penalties: Final = rules.scoring == "penalty"
        others = [totals[other] for other in range(len(totals)) if other != seat]
        self._own: Final[i64] = totals[seat]
        self._other: Final[i64] = min(others) if self.penalties else max(others)
        self._highest: Final[i64] = max(totals)
        self._target: Final[i64] = rules.target
        deals = rules.deals
        self.by_deals: Final = deals is not None
        self.later_rounds: Final[i64] = 0 if deals is None else max(0, deals - number)

    def lead(self) -> i64:
        return self._other - self._own if self.penalties else self._own - self._other

    def distance(self) -> i64:
        """About how many more points the game will last."""
        if self.by_deals:
            return self.later_rounds * _POINTS_A_ROUND
        return self._target - self._highest

    def points_to_win(self) -> i64:
        """What a round won must be worth to end the game."""
        if self.by_deals:
            return _OUT_OF_REACH if self.later_rounds else -self.lead()
        return self._target - (self._other if self.penalties else self._own)

    def points_to_lose(self) -> i64:
        if self.by_deals:
            return _OUT_OF_REACH if self.later_rounds else self.lead()
        return self._target - (self._own if self.penalties else self._other)

    def edge_after(self, swing: i64) -> i64:
        """The lead after a round won by `swing` points, or lost, for the length of game left."""
        lead = self.lead() + swing
        if self.by_deals:
            left = self.distance()
        elif swing >= 0:
            left = min(self.distance(), self.points_to_win() - swing)
        else:
            left = min(self.distance(), self.points_to_lose() + swing)
        if left <= 0:
            return lead * _DECIDED
        # As in a random walk, a lead is worth less by the square root of the distance left.
        return int(float(lead) * 14.0 / math.sqrt(float(left) + 100.0))


def race_in(start: RoundStart, seat: i64) -> Race:
    return Race(start.rules, start.totals, start.number, seat)


def write_race(rows: FeatureRows, race: Race) -> None:
    rows.balance(race.edge_after(0), 100, "edge: the lead, for the length of game left")
    rows.amount(race.points_to_win(), 64, "to_win: the points that would win the game")
    rows.amount(race.points_to_lose(), 64, "to_lose: the points that would lose it")


def write_stakes(rows: FeatureRows, race: Race, prize: i64, held: i64, deadwood: i64) -> None:
    """What going out would win, and what being caught would cost, with any bonus counted."""
    rows.balance(race.edge_after(prize), 100, "edge_if_out: after going out now")
    rows.balance(race.edge_after(prize * 2 // 3), 100, "edge_if_out_later: for two thirds of that")
    rows.balance(race.edge_after(-held), 100, "edge_if_caught: after being caught now")
    rows.balance(race.edge_after(-deadwood), 100, "edge_if_caught_laid: with only the deadwood")
    rows.balance(race.points_to_win() - prize, 15, "win_gap: how far going out is from winning")
    rows.balance(race.points_to_lose() - held, 15, "loss_gap: how far being caught is from losing")
    rows.balance(race.points_to_lose() - deadwood, 15, "laid_loss_gap: with only the deadwood")


def bonus_factor(table: Table, hand: PublicHand) -> i64:
    return RUMMY_FACTOR if table.can_earn_bonus(hand) else 1


class RuleFeatures:
    """The same for a whole game, so they are read from the slower `Rules` just once a decision."""

    def __init__(self, rules: Rules, players: i64) -> None:
        self._players: Final = players
        self._hand_size: Final[i64] = hand_size(rules, players)
        self._ace: Final = ace_mode(rules)
        self._ace_points: Final[i64] = rules.ace_points
        self._one_meld: Final = bool(rules.one_meld_per_turn)
        self._needs_meld: Final = bool(rules.layoff_needs_meld)
        self._final_discard: Final = bool(rules.final_discard_required)
        self._no_bonus: Final = not rules.rummy_bonus
        self.block: Final = rules.stock == "block"
        self._winner_deals: Final = rules.dealer == "winner"
        self._penalties: Final = rules.scoring == "penalty"
        self._by_deals: Final = rules.deals is not None

    def write(self, rows: FeatureRows) -> None:
        rows.amount(self._players - 2, 2, "players: beyond two")
        rows.amount(self._hand_size, 10, "hand_size: the cards dealt to each")
        rows.amount(self._ace, 2, "ace: low, high or wrapping")
        rows.amount(self._ace_points - 1, 10, "ace_points: beyond one")
        rows.flag(self._one_meld, "one_meld: melds-per-turn=one")
        rows.flag(self._needs_meld, "needs_meld: layoff=after-meld")
        rows.flag(self._final_discard, "final_discard: final-discard=required")
        rows.flag(self._no_bonus, "no_bonus: rummy-bonus=none")
        rows.flag(self.block, "block: stock=block")
        rows.flag(self._winner_deals, "winner_deals: dealer=winner")
        rows.flag(self._penalties, "penalties: scoring=penalty")
        rows.flag(self._by_deals, "by_deals: the game is a number of deals")


class Context:
    """What stays the same through a round: the rules, and every seat's race."""

    def __init__(self, start: RoundStart) -> None:
        self.rules: Final = RuleFeatures(start.rules, start.players)
        self.races: Final = [race_in(start, seat) for seat in range(start.players)]


def write_table(rows: FeatureRows, table: Table, context: Context) -> None:
    context.rules.write(rows)
    stock, players = table.stock_count, table.start.players
    off_table = DECK & ~table.face_up
    accepted = table.openings.accepts()
    beyond = neighbours(accepted & off_table & ~table.openings.set_gaps, table.openings.ace)
    turns_to_block = stock // players if context.rules.block else 4
    rows.amount(stock, 24, "stock: its number of cards")
    rows.amount(4 - turns_to_block, 2, "block_near: how far within four turns each a block is")
    rows.flag(context.rules.block and stock < players, "last_turn: the block comes this time round")
    rows.amount(table.turns, 8 * players, "turns: those played in this round, for each player")
    rows.amount(table.idle_turns, 20 * players, "idle: turns since a card was laid")
    rows.flag(len(table.restocks) > 0, "restocked: the stock has been remade")
    rows.amount(count_cards(accepted & off_table), 4, "layoffs: cards about that fit a meld")
    rows.amount(count_cards(beyond & off_table), 4, "next_layoffs: those that would then fit")
