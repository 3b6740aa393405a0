"""The rules, the state of the table and the score, as every network sees them."""

from typing import Final

from mypy_extensions import i64

from rummy_cli.bots.expert.features.hand import Prospects
from rummy_cli.bots.expert.features.rows import FeatureRows
from rummy_cli.bots.expert.stakes import Stakes, bonus_factor
from rummy_cli.engine.bitset import DECK, count_cards, count_points
from rummy_cli.engine.melds import ace_mode, neighbours
from rummy_cli.engine.rules import Rules, hand_size
from rummy_cli.engine.table import RoundStart, Table


def write_share(rows: FeatureRows, share: float, about: str) -> None:
    """Half of the stake reads as 1."""
    rows.amount(int(share * 1024.0), 512, about)


def write_race(rows: FeatureRows, stakes: Stakes, seat: i64) -> None:
    race = stakes.races[seat]
    write_share(rows, stakes.share_before(seat), "share: of the stake, before the deal")
    rows.amount(race.points_to_win(), 64, "to_win: the points that would win the game")
    rows.amount(race.points_to_lose(), 64, "to_lose: the points that would lose it")


class Outlook:
    """One seat's share of the stake if it, or its `rival`, wins the round.

    The points in hands that the seat cannot see are in doubt by `doubt` per cent. Without that, a
    guess at them would make the share jump at a score where the truth does not.
    """

    def __init__(self, stakes: Stakes, table: Table, seat: i64, rival: i64, doubt: i64) -> None:
        self.race: Final = stakes.races[seat]
        self.own_factor: Final = bonus_factor(table, table.hands[seat])
        self.their_factor: Final = bonus_factor(table, table.hands[rival])
        self._stakes: Final = stakes
        self._seat: Final = seat
        self._rival: Final = rival
        self._doubt: Final = doubt

    def share_if(self, is_won: bool, points: i64) -> float:
        stakes, winner = self._stakes, self._seat if is_won else self._rival
        chance = stakes.chance_if(self._seat, winner, points, points * self._doubt // 100)
        return stakes.share_of(self._seat, chance)

    def share_if_caught(self, own: i64, others: i64) -> float:
        stakes, doubt = self._stakes, others * self._doubt // 100
        chance = stakes.chance_if_caught(self._seat, self._rival, own, others, doubt)
        return stakes.share_of(self._seat, chance)


def write_stakes(
    rows: FeatureRows, outlook: Outlook, hand: Prospects, theirs: i64, rivals: i64
) -> None:
    """What going out would win, and what being caught would cost, with any bonus counted.

    `theirs` are the points of all the opponents, and `rivals` those of the rival alone.
    """
    race, factor = outlook.race, outlook.their_factor
    prize, others = theirs * outlook.own_factor, (theirs - rivals) * factor
    held = count_points(hand.hand, hand.ace_points) * factor
    deadwood = count_points(hand.deadwood, hand.ace_points) * factor
    write_share(rows, outlook.share_if(True, prize), "share_if_out: after going out now")
    write_share(rows, outlook.share_if(True, prize * 2 // 3), "share_if_out_later: for two thirds")
    write_share(rows, outlook.share_if_caught(held, others), "share_if_caught: if caught now")
    write_share(rows, outlook.share_if_caught(deadwood, others), "share_if_laid: with the deadwood")
    rows.balance(race.points_to_win() - prize, 15, "win_gap: how far going out is from winning")
    rows.balance(race.points_to_lose() - held, 15, "loss_gap: how far being caught is from losing")
    rows.balance(race.points_to_lose() - deadwood, 15, "laid_loss_gap: with only the deadwood")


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
    """What stays the same through a round: the rules, and the stakes."""

    def __init__(self, start: RoundStart, stakes: Stakes) -> None:
        self.rules: Final = RuleFeatures(start.rules, start.players)
        self.stakes: Final = stakes


def rules_rows(tables: list[tuple[Rules, int]], width: i64) -> bytearray:
    """The score network's input, for each of these rules and numbers of players."""
    rows = FeatureRows(len(tables) * width)
    for rules, players in tables:
        write_game(rows, rules, players)
    return rows.data


def write_game(rows: FeatureRows, rules: Rules, players: int) -> None:
    RuleFeatures(rules, players).write(rows)
    rows.amount(rules.target - 100, 100, "target: beyond 100, as a longer game has smaller rounds")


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
