"""Set positions, random games and a way to run the command."""

import csv
import io
import json
import random
import re
import subprocess
import sys
import time
from pathlib import Path

from rummy_cli import parse_move
from rummy_cli.engine.bitset import DECK, card_name, single_cards
from rummy_cli.engine.game import GameState
from rummy_cli.engine.rng import Rng
from rummy_cli.engine.rules import HOUSE_RULES, Rules, hand_size
from rummy_cli.engine.sampling import Sampler
from rummy_cli.engine.set_position import Description, described_view
from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.notation.marks import unmarked
from rummy_cli.notation.parser import read_cards
from rummy_cli.seating.bot_factory import parse_seat
from rummy_cli.seating.game_setup import name_players, seat_bots
from rummy_cli.transcript.reader import read_text

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests" / "cases"
# Where the command would choose a seed, it counts from 1, so that no test passes or fails by luck.
_SEEDED_MAIN = (
    "import itertools, rummy_cli.support.machine as machine; "
    "machine.fresh_seed = itertools.count(1).__next__; "
    "from rummy_cli.cli.main import main; main()"
)
COMMAND = [sys.executable, "-c", _SEEDED_MAIN]
UNSEEDED_COMMAND = [sys.executable, "-m", "rummy_cli"]
# The stack of a bot that crashed is written without the second comma.
OWN_TRACEBACK = re.compile(r'rummy_cli[/\\].*", line \d+, in ')

# Seat 1 can go rummy for 128 after drawing 8h.
WINNING_HAND = "2s 3s 4s 5s 7c 7h 7s Qd Qh Qs"
POOR_HAND = "Ac 3c 5c 9c Jc Ad 9d Jd Kd 6h"


def rummy(*args, input="", command=COMMAND, **options):
    data = input if isinstance(input, bytes) else input.encode()
    done = subprocess.run(
        [*command, *map(str, args)], input=data, capture_output=True, timeout=120, **options
    )
    done.stdout, done.stderr = _text(done.stdout), _text(done.stderr)
    assert not OWN_TRACEBACK.search(done.stderr), f"a traceback from the product:\n{done.stderr}"
    return done


def _text(output):
    """As another program on this system would read it."""
    return io.TextIOWrapper(io.BytesIO(output)).read()


def rummy_json(*args):
    done = rummy(*args, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def folder_bytes(name):
    return {path.name: path.read_bytes() for path in Path(name).iterdir()}


def bits(text):
    return sum(read_cards(text))


def deal_text(*hands, upcard="Kc", stock="8h 10h 2h", rules="standard", kinds=None, moves=()):
    """A transcript. A hand given as "" is filled with cards that nothing else names."""
    size = hand_size(parse_rules(rules), len(hands))
    spare = single_cards(DECK ^ bits(" ".join([*hands, upcard, stock])))
    random.Random(1).shuffle(spare)
    hands = [hand or " ".join(card_name(spare.pop()) for _ in range(size)) for hand in hands]
    names = ["North", "East", "South", "West", "Fifth", "Sixth"][: len(hands)]
    kinds = kinds or ["human"] * len(hands)
    lines = [f"player {n + 1}: {name} ({kinds[n]})" for n, name in enumerate(names)]
    lines += [f"rules: {rules}", "round 1"]
    lines += [f"hand {seat}: {hand}" for seat, hand in enumerate(hands, 1)]
    return "\n".join([*lines, f"upcard: {upcard}", f"stock: {stock}", *moves, ""])


def deal_file(*hands, name="deal.rummy", **options):
    Path(name).write_text(deal_text(*hands, **options))
    return name


def waiting_bot():
    """A seat whose bot makes the file `thinking`, and then waits for the file `go`."""
    Path("waiting.py").write_text(
        "import pathlib, time\n"
        "class Bot:\n"
        "    def __init__(self, rng): pass\n"
        "    def choose(self, view):\n"
        "        pathlib.Path('thinking').touch()\n"
        "        while not pathlib.Path('go').exists(): time.sleep(0.01)\n"
        "        return view.legal_moves()[-1 if view.has_drawn else 0]\n"
    )
    return "waiting.py:Bot"


def position(*hands, **options):
    return read_text(deal_text(*hands, **options)).game.rounds[-1]


def parsed(text):
    return [parse_move(move) for move in text.split(";")]


def described(
    hand, pile, drew="", melds="", cards=None, scores=None, rules="standard", number=None
):
    """Seat 1's view of a position, as `rummy hint --hand` takes it."""
    laid = [bits(meld) for meld in melds.split(";") if meld]
    facts = (bits(hand), read_cards(pile), laid, cards, scores, bits(drew), 0, number)
    return described_view(Description(parse_rules(rules), *facts))


def play(current, text):
    for move in text.split(";"):
        current.play(parse_move(move))


def turn_of(bot, current):
    """Let a bot finish the mover's turn, and return what it did."""
    seat, moves = current.table.turn, []
    while current.table.ending is None and current.table.turn == seat:
        moves.append(bot.choose(current.views[seat]))
        current.play(moves[-1])
    return "; ".join(map(str, moves))


def facts(view):
    """All that a view tells, in a form that can be compared."""
    names = "seat rules hand score has_drawn melds discards stock_count opponents history"
    return [view.legal_moves(), view.round_number, *(getattr(view, name) for name in names.split())]


def loop_for(kinds, rules="standard", seed=1):
    seats = [parse_seat(kind) for kind in kinds]
    return seat_bots(GameState(name_players(seats), parse_rules(rules), seed), seats)


def random_rules(rng, players=6):
    """A value for every declared house rule, so that the property tests cover a new one too."""
    short = {"target": [1, 30, 60], "deals": [1, 2], "hand-size": range(3, 45 // players + 1)[:11]}
    words = []
    for field, rule in HOUSE_RULES.items():
        if getattr(Rules(), field) is not None or rng.random() < 0.4:
            values = list(rule.words) or short.get(rule.key, rule.numbers)
            words.append(f"{rule.key}={rng.choice(values)}")
    return " ".join(words)


def random_positions(seed, kinds=None):
    """Yield the loop before each move of a game under random rules. Some moves are random too."""
    rng = random.Random(seed)
    kinds = kinds or [rng.choice(["normal", "hard"]) for _ in range(rng.choice([2, 2, 2, 3, 4, 6]))]
    loop = loop_for(kinds, random_rules(rng, len(kinds)), seed)
    while loop.game.winner is None:
        if loop.game.needs_deal():
            loop.deal()
        yield loop
        current = loop.game.rounds[-1]
        if rng.random() < 0.25:
            loop.play(rng.choice(current.mover_view().legal_moves()))
        else:
            loop.step()


def with_hidden_cards_shuffled(current, rng):
    """The same round as the mover knows it, with every card that they cannot place moved."""
    return Sampler(current.mover_view()).round(Rng(rng.getrandbits(63)))


def in_plain_text(speak):
    """A function of the coach's, with the marks taken off the cards of its sentence or lines."""

    def plainly(*args):
        said = speak(*args)
        return unmarked(said) if isinstance(said, str) else list(map(unmarked, said))

    return plainly


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def rows(name="g.csv"):
    return list(csv.DictReader(Path(name).read_text().splitlines()))
