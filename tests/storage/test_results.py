"""What a finished game adds to the record, and what the results add up to."""

import pytest

from helpers import CASES, loop_for
from rummy_cli.engine.players import Kind, Player
from rummy_cli.storage.catch_up import take_in
from rummy_cli.storage.record import Record, Result
from rummy_cli.storage.results import Totals, by_level, result_of
from rummy_cli.transcript.reader import read_file

WIN = Result("hard", True, 1, False)


@pytest.mark.parametrize(
    ("kinds", "level"),
    [
        ("human easy hard normal", "hard"),
        ("human human easy", "easy"),
        ("human rival@900 hard", "hard"),
        ("human rival@1900 hard", "rival"),
    ],
)
def test_a_mixed_table_counts_under_its_strongest_level(kinds, level):
    loop = loop_for(kinds.replace("human", "normal").split(), "target=1")
    loop.run()
    loop.game.players[:] = [Player(kind, Kind(kind)) for kind in kinds.split()]
    assert result_of(loop.game)[:2] == (level, loop.game.winner == 0)


def test_only_your_own_rummies_count():
    game = read_file(CASES / "format-2/deals-tie-plays-on.rummy").game
    assert result_of(game) == Result("human", won=False, rummies=1, assisted=False)


def test_totals_by_level_keep_assisted_games_apart():
    loss = Result("hard", False, 0, False)
    results = [WIN, WIN, loss, WIN._replace(assisted=True), WIN, loss._replace(level="easy")]
    assert list(by_level(results, assisted=False).items()) == [
        ("easy", Totals(played=1, won=0, rummies=0, streak=0, best_streak=0)),
        ("hard", Totals(played=4, won=3, rummies=3, streak=1, best_streak=2)),
    ]


def test_a_game_with_no_id_is_not_counted():
    game, record = read_file(CASES / "format-2/deals-tie-plays-on.rummy").game, Record(pytest.fail)
    take_in(record, game, [])
    assert record.results() == []
    game.tags["id"] = "1"
    take_in(record, game, [])
    assert record.results() == [result_of(game)]
