"""Every figure of docs/strategy.md, on seeds that no rule was tuned on.

Name parts to run only those: `rules`, `tables`, `luck`, `expert`. Only the last needs Expert.
"""

import sys
from functools import cache, partial
from pathlib import Path
from statistics import fmean, stdev

from measuring import announce
from rummy_cli import best_melds, new_game, simulate

sys.path.append(str(Path(__file__).parents[2] / "docs"))
from card_player import CardPlayer

SEED = 20270100
BATCHES = 40
T_95 = 2.023  # Student's t for that many batches.
Z_95 = 1.960

CHANGES = [
    {"hold": False},
    {"lay_from_turn": None},
    {"lay_from_turn": 1},
    {"only_to_save": False},
    {"lay_at_cards": 0},
    {"take_pairs": "always"},
    {"take_pairs": "never"},
    {"out_points": 0},
    {"out_points": 13},
    {"feed_points": 100},
    {"feed_points": 0},
    {"count_cards": False},
]


def rules():
    print_win_rate(["hard"], 4000)
    for change in CHANGES:
        print_worth(change, against_hard=4000, against_itself=2400)


def tables():
    print_win_rate(["hard"], 400, "rummy-bonus=none")
    print_worth({"hold": False}, 400, 400, "rummy-bonus=none")
    print_worth({"lay_at_cards": 0}, 400, 400, "rummy-bonus=none")
    for players in (3, 4, 6):
        print_win_rate(["hard"] * (players - 1), 2400)
    print_worth({"hold": False}, 1600, 800, players=4)
    print_worth({"race": False}, 3200, 1600, players=4)


def luck():
    for target, games in ((100, 3000), (500, 500)):
        print_equals(CardPlayer, games, f"target={target}")
        print_equals("hard", 20_000, f"target={target}")
    print_win_rate(["normal"], 600)
    print_win_rate(["normal"], 200, "target=500")
    print_win_rate(["hard"], 600, "target=500")


def expert():
    print_win_rate(["expert"], 600)
    print_win_rate(["expert"], 100, hold=False)


def print_win_rate(opponents, games, house_rules="standard", **change):
    seats = [partial(CardPlayer, **change), *opponents]
    player = simulate(seats, games=games, rules=house_rules, seed=SEED).players[0]
    low, high = player.interval
    print(
        f"{change or 'The bot'} against {' '.join(opponents)}, {house_rules}: "
        f"wins {player.win_rate:.1%} ({low:.1%} to {high:.1%}) of {games} games"
    )


def print_worth(change, against_hard, against_itself, house_rules="standard", players=2):
    """How many more games in 100 the changed bot wins than the unchanged one, on the same deals."""
    changed = partial(CardPlayer, **change)
    hards, copies = ("hard",) * (players - 1), (CardPlayer,) * (players - 1)
    usual = batch_rates((CardPlayer, *hards), against_hard, house_rules)
    rates = batch_rates((changed, *hards), against_hard, house_rules)
    with_hards = [rate - before for rate, before in zip(rates, usual, strict=True)]
    rates = batch_rates((changed, *copies), against_itself, house_rules)
    with_copies = [rate - 1 / players for rate in rates]
    print(
        f"{change}, {players} players, {house_rules}: "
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
        f"Two of {getattr(bot, '__name__', bot)}, {house_rules}, {games} games: "
        f"the first seat wins {share_text(first_seat_won)}; "
        f"the only seat dealt a meld wins {share_text(better_deal_won)}; "
        f"one round decides {share_text(took_one_round)}"
    )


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
