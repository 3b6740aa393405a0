"""The rules, the state of the table and the score, as every network sees them."""

from typing import Final

from mypy_extensions import i64

from rummy_cli.bots.expert.features.hand import Prospects
from rummy_cli.bots.expert.features.rows import FeatureRows
from rummy_cli.bots.expert.features.style import others_mean_style, write_style
from rummy_cli.bots.expert.stakes import Stakes, bonus_factor
from rummy_cli.engine.bitset import DECK, count_cards, count_points
from rummy_cli.engine.melds import ace_mode, neighbours
from rummy_cli.engine.rules import Rules, hand_size
from rummy_cli.engine.table import Table


def write_share(rows: FeatureRows, share: float, about: str) -> None:
    """Write a share of the stake as one feature, in which a half reads as 1."""
    rows.amount(int(share * 1024.0), 512, about)


def write_race(rows: FeatureRows, stakes: Stakes, seat: i64) -> None:
    """Write the seat's prospects before the deal, and the points that would decide the game."""
    race = stakes.races[seat]
    write_share(rows, stakes.share_before(seat), "share: of the stake, before the deal")
    rows.amount(race.points_to_win(), 64, "to_win: the points that would win the game")
    rows.amount(race.points_to_lose(), 64, "to_lose: the points that would lose it")


class Outlook:
    """What one seat's share of the stake would be, after each way that the round could end.

    `points` has the points in each seat's hand. `odds` has each opponent's chance of being the one
    who goes out, if one of them does. Both are by seat, and the seat's own entries are not used.

    `doubt` is how far off `points` may be, in per cent. Without it, a guess at hidden points would
    make the share jump at a score where the truth does not.
    """

    def __init__(
        self,
        stakes: Stakes,
        table: Table,
        seat: i64,
        points: list[int],
        odds: list[float],
        doubt: i64,
    ) -> None:
        self.race: Final = stakes.races[seat]
        # What the seat would collect by going out: a factor for any bonus, and the others' points.
        self.own_factor: Final = bonus_factor(table, table.hands[seat])
        self.their_points: Final[i64] = sum(points) - points[seat]
        self._stakes: Final = stakes
        self._table: Final = table
        self._seat: Final = seat
        self._points: Final = points
        self._odds: Final = odds
        self._doubt: Final = doubt

    def share_if_won(self, points: i64) -> float:
        """Return the share after the seat wins the round with about this many points."""
        seat = self._seat
        chance = self._stakes.chance_if(seat, seat, points, self._doubt_about(points))
        return self._stakes.share_of(seat, chance)

    def share_if_lost(self, points: i64) -> float:
        """Return the share after an opponent wins the round with about this many points."""
        chance, doubt = 0.0, self._doubt_about(points)
        for winner, odds in enumerate(self._odds):
            if winner != self._seat:
                chance += odds * self._stakes.chance_if(self._seat, winner, points, doubt)
        return self._stakes.share_of(self._seat, chance)

    def share_if_caught(self, held: i64) -> float:
        """Return the share after an opponent goes out, while the seat has `held` points in hand."""
        chance = 0.0
        for winner, odds in enumerate(self._odds):
            if winner != self._seat:
                own, others = held * self._factor(winner), self._from_other_losers(winner)
                doubt = self._doubt_about(others)
                chance += odds * self._stakes.chance_if_caught(
                    self._seat, winner, own, others, doubt
                )
        return self._stakes.share_of(self._seat, chance)

    def loss_gap(self, held: i64) -> i64:
        """Return by how many points the seat would escape losing the game, if it were caught.

        It has `held` points in hand, and the best-placed opponent is the one who goes out.
        """
        winner = self.race.challenger
        others = 0 if self.race.penalties else self._from_other_losers(winner)
        return self.race.points_to_lose() - held * self._factor(winner) - others

    def _from_other_losers(self, winner: i64) -> i64:
        """Return what the winner would collect from every hand but the seat's, with any bonus."""
        return (self.their_points - self._points[winner]) * self._factor(winner)

    def _factor(self, winner: i64) -> i64:
        """Return what the winner's score would be multiplied by: 2 for a rummy, or 1."""
        return bonus_factor(self._table, self._table.hands[winner])

    def _doubt_about(self, points: i64) -> i64:
        """Return how many points a guess of this many may be off by."""
        return points * self._doubt // 100


def write_stakes(rows: FeatureRows, outlook: Outlook, hand: Prospects) -> None:
    """Write what going out would win, and what being caught would cost, with any bonus counted."""
    prize = outlook.their_points * outlook.own_factor
    held = count_points(hand.hand, hand.ace_points)
    deadwood = count_points(hand.deadwood, hand.ace_points)
    win_gap = outlook.race.points_to_win() - prize
    write_share(rows, outlook.share_if_won(prize), "share_if_out: after going out now")
    write_share(rows, outlook.share_if_won(prize * 2 // 3), "share_if_out_later: for two thirds")
    write_share(rows, outlook.share_if_caught(held), "share_if_caught: if caught now")
    write_share(rows, outlook.share_if_caught(deadwood), "share_if_laid: with only the deadwood")
    rows.balance(win_gap, 15, "win_gap: how far going out is from winning")
    rows.balance(outlook.loss_gap(held), 15, "loss_gap: how far being caught is from losing")
    rows.balance(outlook.loss_gap(deadwood), 15, "laid_loss_gap: with only the deadwood")


class RuleFeatures:
    """The house rules and the table's size as features, read once from the slower `Rules`."""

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
        """Write a feature for the number of players, and one for each house rule."""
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
    """What stays the same through a round: the features of the rules, the stakes and the styles."""

    def __init__(self, rules: Rules, stakes: Stakes, styles: tuple[bytes, ...]) -> None:
        self.rules: Final = RuleFeatures(rules, len(styles))
        self.stakes: Final = stakes
        self.styles: Final = styles  # How each seat is taken to play.
        # For each seat: the mean style of its opponents.
        self.faced: Final = [others_mean_style(styles, seat) for seat in range(len(styles))]


def score_rows(rules: Rules, styles: tuple[bytes, ...], width: i64) -> bytearray:
    """Return the score network's input, with a row for each seat of a table with these styles."""
    rows = FeatureRows(len(styles) * width)
    for seat in range(len(styles)):
        write_game(rows, rules, styles, seat)
    return rows.data


def write_game(rows: FeatureRows, rules: Rules, styles: tuple[bytes, ...], seat: i64) -> None:
    """Write one row of the score network's input: the game, the seat's style and the others'."""
    RuleFeatures(rules, len(styles)).write(rows)
    rows.amount(rules.target - 100, 100, "target: beyond 100, as a longer game has smaller rounds")
    write_style(rows, styles[seat])
    write_style(rows, others_mean_style(styles, seat))


def write_table(rows: FeatureRows, table: Table, context: Context) -> None:
    """Write the rules and what everybody can see: the stock, the turns played and the lay-offs."""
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
