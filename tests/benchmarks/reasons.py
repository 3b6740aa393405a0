"""A sample of the reasons that a beginner is given, for a reader to judge.

python tests/benchmarks/reasons.py [SEED]
"""

import sys
from random import Random

from measuring import announce
from rummy_cli import new_game
from rummy_cli.coach.review import explain, review
from rummy_cli.engine.bitset import card_name, card_names, sorted_by_rank
from rummy_cli.notation.marks import unmarked
from rummy_cli.transcript.reader import read_text

SEED = int(sys.argv[1]) if sys.argv[1:] else 8_400_000
SAMPLE = 60


def reviewed(seats, count, first_seed=SEED):
    """Yield each game's names with the first seat's mistakes."""
    for seed in range(first_seed, first_seed + count):
        game = new_game(seats, seed=seed)
        while game.winner is None:
            game.step()
        transcript = read_text(game.transcript())
        transcript.game.players[:] = [
            player._replace(name=name)
            for player, name in zip(transcript.game.players, ["You", "Ann"], strict=True)
        ]
        findings = review(transcript).findings_of(0)
        yield transcript.game.names(), [each for each in findings if each.mistake]


def position(view):
    """All that the player could see, in lines of text."""
    table, (other,) = view.table, view.opponents
    hand = " ".join(map(card_name, sorted_by_rank(view.hand_bits)))
    melds = [f"{number}: {card_names(meld)}" for number, meld in enumerate(table.melds, 1)]
    theirs = view.next_hand()
    has_laid = [hand.laid_earlier for hand in (table.mover, theirs)]
    return [
        f"Score: you {view.score}, Ann {other.score}, game to 100. Turn {table.turns // 2 + 1}.",
        f"Your hand: {hand}" + (f" (new: {card_name(view.drawn)})" if view.has_drawn else ""),
        f"Melds: {'; '.join(melds) or 'none'}. Has laid: you {has_laid[0]}, Ann {has_laid[1]}.",
        f"Pile, top last: {' '.join(map(str, view.discards))}. Stock: {view.stock_count}.",
        f"Ann holds {other.card_count}, took and still holds [{card_names(theirs.known)}],"
        f" threw (you may have taken some) [{card_names(theirs.discarded)}],"
        f" passed up [{card_names(theirs.passed)}].",
    ]


def sample():
    games = [
        *reviewed(["rival@1000", "normal"], 5),
        *reviewed(["normal", "rival@1200"], 4, SEED + 5),
    ]
    mistakes = [(names, each) for names, found in games for each in found]
    for number, (names, finding) in enumerate(Random(SEED).sample(mistakes, SAMPLE), 1):
        lines = [*position(finding.decision.view), *explain(finding, names)]
        print(f"\n{number}.", unmarked("\n".join(lines)))


if __name__ == "__main__":
    announce()
    sample()
