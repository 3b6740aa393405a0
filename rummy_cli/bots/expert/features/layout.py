"""The name and meaning of each input of each network. Run this module to list them."""

from collections.abc import Callable
from itertools import groupby

from rummy_cli.bots.expert.beliefs import QUESTIONS, Beliefs
from rummy_cli.bots.expert.features.cards import write_opponent_cards
from rummy_cli.bots.expert.features.context import Context, write_game
from rummy_cli.bots.expert.features.play import write_play
from rummy_cli.bots.expert.features.position import (
    Position,
    write_position,
)
from rummy_cli.bots.expert.features.rows import FeatureRows
from rummy_cli.bots.expert.plays import draw_play
from rummy_cli.bots.expert.stakes import Stakes
from rummy_cli.bots.expert.styles import EQUAL
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.players import HUMAN, Player
from rummy_cli.engine.rules import Rules

_WIDER_THAN_ANY_ROW = 2000


def feature_lists(seats: int) -> dict[str, list[str]]:
    """Return each network's inputs in order, as lines of `name: meaning`.

    They are found by describing one position, since every position has the same features.
    """
    rules = Rules()
    loop = GameLoop(GameState([Player("", HUMAN)] * seats, rules), 0, [None] * seats, [])
    loop.deal()
    dealt = loop.game.rounds[0]
    view, start = dealt.mover_view(), dealt.table.start
    context = Context(rules, Stakes(start, lambda standing: [1 / seats] * seats), (EQUAL,) * seats)
    beliefs = Beliefs(view, bytes(52 * QUESTIONS * seats), 0)
    writers: dict[str, Callable[[FeatureRows], None]] = {
        "belief": lambda rows: write_opponent_cards(rows, view, 1, EQUAL, view.table.top),
        "play": lambda rows: write_play(rows, draw_play(view), beliefs, context),
        "critic": lambda rows: write_position(rows, Position(dealt.table, dealt.hands(), context)),
        "score": lambda rows: write_game(rows, rules, context.styles, 0),
    }
    described: dict[str, list[str]] = {network: [] for network in writers}
    for network, write in writers.items():
        write(FeatureRows(_WIDER_THAN_ANY_ROW, described[network]))
    return described


if __name__ == "__main__":
    for network, features in feature_lists(2).items():
        print(f"{network}, {len(features)} inputs")
        for about, _ in groupby(features):
            print(f"  {about}")
