"""Set positions, random games and a way to run the command."""

import json
import random
import subprocess
import sys
from pathlib import Path

from rummy_cli import parse_move
from rummy_cli.bots.seats import default_players, make_bots, parse_seat
from rummy_cli.engine import cards
from rummy_cli.engine.game import Game
from rummy_cli.engine.host import Host
from rummy_cli.engine.notation import read_cards
from rummy_cli.engine.round import Round
from rummy_cli.engine.rule_words import parse_rules
from rummy_cli.engine.rules import hand_size
from rummy_cli.engine.table import PLAYING
from rummy_cli.transcript.reader import read_text

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"
COMMAND = [sys.executable, "-m", "rummy_cli"]

# Seat 1 can go rummy for 128 after drawing 8h.
WINNING_HAND = "2s 3s 4s 5s 7c 7h 7s Qd Qh Qs"
POOR_HAND = "Ac 3c 5c 9c Jc Ad 9d Jd Kd 6h"


def rummy(*args, input="", **options):
    data = input if isinstance(input, bytes) else input.encode()
    done = subprocess.run(
        [*COMMAND, *map(str, args)], input=data, capture_output=True, timeout=120, **options
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "rummy_cli/" not in done.stderr, f"a traceback from the product:\n{done.stderr}"
    return done


def rummy_json(*args):
    done = rummy(*args, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def bits(text):
    return sum(read_cards(text))


def deal_text(*hands, upcard="Kc", stock="8h 10h 2h", rules="standard", kinds=None, moves=()):
    """A transcript. A hand given as "" is filled with cards that nothing else names."""
    size = hand_size(len(hands))
    spare = cards.each(cards.DECK ^ bits(" ".join([*hands, upcard, stock])))
    random.Random(1).shuffle(spare)
    hands = [hand or " ".join(cards.name(spare.pop()) for _ in range(size)) for hand in hands]
    names = ["North", "East", "South", "West", "Fifth", "Sixth"][: len(hands)]
    kinds = kinds or ["human"] * len(hands)
    lines = [f"player {n + 1}: {name} ({kinds[n]})" for n, name in enumerate(names)]
    lines += [f"rules: {rules}", "round 1"]
    lines += [f"hand {seat}: {hand}" for seat, hand in enumerate(hands, 1)]
    return "\n".join([*lines, f"upcard: {upcard}", f"stock: {stock}", *moves, ""])


def deal_file(*hands, name="deal.rummy", **options):
    Path(name).write_text(deal_text(*hands, **options))
    return name


def position(*hands, **options):
    return read_text(deal_text(*hands, **options)).game.rounds[-1]


def play(current, text):
    for move in text.split(";"):
        current.play(parse_move(move))


def turn_of(bot, current):
    """Let a bot finish the mover's turn, and return what it did."""
    seat, moves = current.table.turn, []
    while current.table.ending == PLAYING and current.table.turn == seat:
        moves.append(bot.choose(current.view(seat)))
        current.play(moves[-1])
    return "; ".join(map(str, moves))


def host_for(kinds, rules="standard", seed=1):
    seats = [parse_seat(kind) for kind in kinds]
    game = Game(default_players(seats), parse_rules(rules), seed)
    return Host(game, seed, make_bots(seats, seed), [])


def random_rules(rng):
    choices = {
        "ace": ["low", "high", "wrap"],
        "ace-points": [1, 11, 15],
        "melds-per-turn": ["any", "one"],
        "layoff": ["anytime", "after-meld"],
        "final-discard": ["optional", "required"],
        "rummy-bonus": ["double", "none"],
        "stock": ["reshuffle", "block"],
        "target": [1, 30, 60],
    }
    return " ".join(f"{key}={rng.choice(values)}" for key, values in choices.items())


def random_positions(seed, kinds=None):
    """Yield the host before each move of a game under random rules. Some moves are random too."""
    rng = random.Random(seed)
    kinds = kinds or [rng.choice(["normal", "hard"]) for _ in range(rng.choice([2, 2, 2, 3, 4, 6]))]
    host = host_for(kinds, random_rules(rng), seed)
    while host.game.winner is None:
        if host.game.needs_deal():
            host.deal()
        yield host
        current = host.game.rounds[-1]
        if rng.random() < 0.25:
            host.play(rng.choice(current.view(current.table.turn).legal_moves()))
        else:
            host.step()


def with_hidden_cards_shuffled(current, rng):
    """The same round as the mover knows it, with every card that they cannot place moved."""
    twin = Round(current.table.start.rules, current.table.start.totals, current.deal())
    for move in current.moves():
        twin.play(move)
    table, seat = twin.table, twin.table.turn
    unseen = cards.each(table.unseen(twin.hands[seat]))
    rng.shuffle(unseen)
    for other, known in enumerate(table.known):
        if other != seat:
            hidden = table.cards_held(other) - cards.count(known)
            twin.hands[other] = known + sum(unseen.pop() for _ in range(hidden))
    twin.stocks[-1][:] = unseen
    return twin
