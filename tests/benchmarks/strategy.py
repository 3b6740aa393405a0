"""Every figure of docs/strategy.md, on seeds that no rule was tuned on.

Name parts to run only those: `rules`, `tables`, `luck`, `expert`. Only the last needs Expert.
"""

import sys
from functools import cache, partial
from pathlib import Path
from statistics import fmean, stdev

from measuring import announce
from rummy_cli import best_melds, new_game, parse_move, simulate

sys.path.append(str(Path(__file__).parents[2] / "docs"))
from card_player import CardPlayer, outs

SEED = 20280200
BATCHES = 40
T_95 = 2.023  # Student's t for that many batches.
Z_95 = 1.960


class LaysAtOnce(CardPlayer):
    def lays(self, view, left):
        return True


class LaysWhateverTheScore(CardPlayer):
    def saves_game(self, view, left):
        return True


class TakesEveryPair(CardPlayer):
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
    def wants(self, top, outs_gained, deadwood):
        return top.rank <= 5 and outs_gained >= 2 and len(deadwood) > 3


class ForgetsCards(CardPlayer):
    def seen(self, view):
        return {*view.hand, *view.discards[-1:]}


class NeverRaces(CardPlayer):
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
    print_win_rate(["hard"], 8000)
    for changed in CHANGES:
        print_worth(changed, against_hard=8000, against_itself=4000)


def tables():
    print_win_rate(["hard"], 1200, "rummy-bonus=none")
    print_worth(LaysAtOnce, 1200, 1200, "rummy-bonus=none")
    print_worth(partial(CardPlayer, lay_at_cards=0), 1200, 1200, "rummy-bonus=none")
    for players in (3, 4, 6):
        print_win_rate(["hard"] * (players - 1), 4800)
    print_worth(LaysAtOnce, 3200, 1600, players=4)
    print_worth(NeverRaces, 4800, 3200, players=4)


def luck():
    for target, games in ((100, 6000), (500, 1500)):
        print_equals(CardPlayer, games, f"target={target}")
        print_equals("hard", 20_000, f"target={target}")
    print_win_rate(["normal"], 2000)
    print_win_rate(["normal"], 200, "target=500")
    print_win_rate(["hard"], 2000, "target=500")


def expert():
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
    """How many more games in 100 the changed bot wins than the unchanged one, on the same deals."""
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
    """The first bot's win rate in each batch. Batch n has the same deals whoever plays."""
    return [
        simulate(seats, games=games // BATCHES, rules=house_rules, seed=seed).players[0].win_rate
        for seed in range(SEED + 1, SEED + 1 + BATCHES)
    ]


def print_equals(bot, games, house_rules):
    """Between two of one bot, what the first turn and the first deal are worth."""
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
    error = T_95 * stdev(differences) / len(differences) ** 0.5
    return f"{100 * fmean(differences):+.1f} ± {100 * error:.1f}"


def share_text(outcomes):
    error = Z_95 * stdev(outcomes) / len(outcomes) ** 0.5
    return f"{fmean(outcomes):.1%} ± {100 * error:.1f}"


def main():
    announce()
    sys.stdout.reconfigure(line_buffering=True)
    parts = {part.__name__: part for part in (rules, tables, luck, expert)}
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
