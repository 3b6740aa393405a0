"""Measures the figures that docs/strategy.md gives in round numbers, in about half an hour.

    python tests/benchmarks/strategy.py [rules] [tables] [layer] [luck] [expert]

Name parts to run only those. Each figure is printed with its 95% interval and its number of games,
on seeds that no rule was tuned on.

The method: docs/card_player.py follows the page's rules, and each bot here breaks one of them. The
changed bot and the unchanged one each play Hard on the same deals, in 40 batches. A rule's cost is
the mean difference between their win rates, and its interval comes from the spread of the batches.
The page gives that cost. The changed bot also plays the unchanged one, where the cost is how far it
falls short of its share of the wins. That shows whether a rule only exploits Hard.
"""

import sys
from functools import cache, partial
from pathlib import Path
from statistics import fmean, stdev

from measuring import announce
from rummy_cli import best_melds, new_game, parse_move, simulate

sys.path.append(str(Path(__file__).parents[2] / "docs"))
from card_player import CardPlayer, Collector, outs

SEED = 20280200
BATCHES = 40
T_95 = 2.023  # Student's t for that many batches.
Z_95 = 1.960


class LaysAtOnce(CardPlayer):
    """Breaks rule 1: it never holds a meld back."""

    def lays(self, view, left):
        return True


class LaysWhateverTheScore(CardPlayer):
    """Breaks rule 2: it lays because it is late, even where that saves no game."""

    def saves_game(self, view, left):
        return True


class TakesEveryPair(CardPlayer):
    """Breaks rule 3: it takes any discard that adds an out."""

    def choose(self, view):
        if not view.has_drawn:
            top, deadwood = view.discards[-1], best_melds(view.hand).deadwood
            gained = outs((*deadwood, top)) - outs(deadwood) - self.seen(view)
            if self.wants(top, len(gained), deadwood):
                return parse_move("take")
        return super().choose(view)

    def wants(self, top, outs_gained, deadwood):
        return outs_gained > 0


class TakesLowPairs(TakesEveryPair):
    """Bends rule 3: it takes a 5 or lower that adds two outs."""

    def wants(self, top, outs_gained, deadwood):
        return top.rank <= 5 and outs_gained >= 2 and len(deadwood) > 3


class ForgetsCards(CardPlayer):
    """Counts as outs the cards that are buried in the pile, melded or known to be held."""

    def seen(self, view):
        return {*view.hand, *view.discards[-1:]}


class NeverRaces(CardPlayer):
    """Breaks rule 7: it plays at a larger table as it would for two."""

    def races(self, view):
        return False


CHANGES = [
    LaysAtOnce,
    partial(CardPlayer, lay_from_turn=1000),
    partial(CardPlayer, lay_from_turn=1),
    LaysWhateverTheScore,
    partial(CardPlayer, lay_at_cards=0),
    TakesEveryPair,
    TakesLowPairs,
    partial(CardPlayer, out_points=0),
    partial(CardPlayer, out_points=13),
    partial(CardPlayer, feed_points=100),
    partial(CardPlayer, feed_points=0),
    ForgetsCards,
]


def rules():
    """Print the bot's win rate against Hard, and the cost of each change to rules 1 to 5."""
    print_win_rate(["hard"], 8000)
    for changed in CHANGES:
        print_worth(changed, against_hard=8000, against_itself=4000)


def tables():
    """Print the figures of rules 6 and 7: without the rummy bonus, and with more players."""
    print_win_rate(["hard"], 1200, "rummy-bonus=none")
    print_worth(LaysAtOnce, 1200, 1200, "rummy-bonus=none")
    print_worth(partial(CardPlayer, lay_at_cards=0), 1200, 1200, "rummy-bonus=none")
    for players in (3, 4, 6):
        print_win_rate(["hard"] * (players - 1), 4800)
    print_worth(LaysAtOnce, 3200, 1600, players=4)
    print_worth(NeverRaces, 4800, 3200, players=4)


def layer(deals=8000):
    """Print what rule 8 is worth against those who lay at once: in points a deal, and in games."""
    for opponent in "normal", "rival@1100":
        usual, changed = (deal_points(bot, opponent, deals) for bot in (CardPlayer, Collector))
        gains = [after - before for before, after in zip(usual, changed, strict=True)]
        error = Z_95 * stdev(gains) / deals**0.5
        print(
            f"against {opponent}: {fmean(usual):.1f} a deal, and {fmean(gains):+.1f} ± {error:.1f}"
        )
    for bot in CardPlayer, Collector:
        print_win_rate(["normal"], 2000, bot=bot)


def deal_points(bot, opponent, deals):
    """Return the bot's points less its opponent's in each of some deals, with the seats in turn."""
    points = []
    for number in range(deals):
        seat = number % 2
        game = new_game(["human"] * 2, rules="target=1000", seed=SEED + number)
        game.play_out([opponent, bot] if seat else [bot, opponent])
        points.append(game.totals[seat] - game.totals[1 - seat])
    return points


def luck():
    """Print the figures of rules 9 and 10: the first seat, the deal, and the game's length."""
    for target, games in ((100, 6000), (500, 1500)):
        print_equals(CardPlayer, games, f"target={target}")
        print_equals("hard", 20_000, f"target={target}")
    print_win_rate(["normal"], 2000)
    print_win_rate(["normal"], 200, "target=500")
    print_win_rate(["hard"], 2000, "target=500")


def expert():
    """Print the bot's win rate against Expert, when it holds its melds and when it does not."""
    print_win_rate(["expert"], 1000)
    print_win_rate(["expert"], 200, bot=LaysAtOnce)


def print_win_rate(opponents, games, house_rules="standard", bot=CardPlayer):
    player = simulate([bot, *opponents], games=games, rules=house_rules, seed=SEED).players[0]
    low, high = player.interval
    print(
        f"{name_of(bot)} against {' '.join(opponents)}, {house_rules}: "
        f"wins {player.win_rate:.1%} ({low:.1%} to {high:.1%}) of {games} games"
    )


def print_worth(changed, against_hard, against_itself, house_rules="standard", players=2):
    """Print how many more games in 100 the changed bot wins than the unchanged one."""
    hards, copies = ("hard",) * (players - 1), (CardPlayer,) * (players - 1)
    usual = batch_rates((CardPlayer, *hards), against_hard, house_rules)
    rates = batch_rates((changed, *hards), against_hard, house_rules)
    with_hards = [rate - before for rate, before in zip(rates, usual, strict=True)]
    rates = batch_rates((changed, *copies), against_itself, house_rules)
    with_copies = [rate - 1 / players for rate in rates]
    print(
        f"{name_of(changed)}, {players} players, {house_rules}: "
        f"{mean_text(with_hards)} in {against_hard} games against Hard, "
        f"{mean_text(with_copies)} in {against_itself} against itself"
    )


@cache
def batch_rates(seats, games, house_rules):
    """Return the first bot's win rate in each batch. Batch n has the same deals whoever plays."""
    return [
        simulate(seats, games=games // BATCHES, rules=house_rules, seed=seed).players[0].win_rate
        for seed in range(SEED + 1, SEED + 1 + BATCHES)
    ]


def print_equals(bot, games, house_rules):
    """Print what the first turn and the first deal are worth, between two of one bot."""
    first_seat_won, better_deal_won, took_one_round = [], [], []
    for seed in range(SEED, SEED + games):
        game = new_game(["human", "human"], rules=house_rules, seed=seed)
        first, second = (bool(best_melds(game.view(seat).hand).melds) for seat in (1, 2))
        while game.winner is None:
            game.play_out([bot, bot])
        first_seat_won.append(game.winner == 1)
        took_one_round.append(len(game.rounds) == 1)
        if first != second:
            better_deal_won.append(game.winner == (1 if first else 2))
    print(
        f"Two of {name_of(bot)}, {house_rules}, {games} games: "
        f"the first seat wins {share_text(first_seat_won)}; "
        f"the only seat dealt a meld wins {share_text(better_deal_won)}; "
        f"one round decides {share_text(took_one_round)}"
    )


def name_of(bot):
    return bot.keywords if isinstance(bot, partial) else getattr(bot, "__name__", bot)


def mean_text(differences):
    """Write the batches' mean difference in games in 100, with its 95% margin."""
    error = T_95 * stdev(differences) / len(differences) ** 0.5
    return f"{100 * fmean(differences):+.1f} ± {100 * error:.1f}"


def share_text(outcomes):
    """Write the share of outcomes that are true, with its 95% margin."""
    error = Z_95 * stdev(outcomes) / len(outcomes) ** 0.5
    return f"{fmean(outcomes):.1%} ± {100 * error:.1f}"


def main():
    announce()
    sys.stdout.reconfigure(line_buffering=True)
    parts = {part.__name__: part for part in (rules, tables, layer, luck, expert)}
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
