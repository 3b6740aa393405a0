"""What a person is asked and told about their rating at the table."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_file, rummy_json
from helpers.rated import add_results
from helpers.sittings import WIN, about_to_win, resume, start
from helpers.terminal import Terminal
from rummy_cli.bots.levels import Hard
from rummy_cli.engine.players import Kind
from rummy_cli.sitting.events import Refused
from rummy_cli.sitting.waits import Awaited
from rummy_cli.storage.rating import why_unrated
from rummy_cli.storage.record import Record
from rummy_cli.transcript.reader import read_file

FIRST_WIN = "Your rating: 1585 (+185), likely between 1085 and 2084."


def play_as_hard(table):
    while table.waiting.kind is not Awaited.NEXT_GAME:
        assert not table.of_kind(Refused)
        is_move = table.waiting.kind is Awaited.MOVE
        table.type(str(Hard().choose(table.scene.view)) if is_move else "")
    return table.text()


def test_the_rival_follows_the_rating_from_game_to_game(autosave, home):
    table = start(autosave, "rival")
    assert "Your rival plays at 1400." in table.text()
    assert table.game.players[1] == ("Rival", Kind("rival@1400"))
    assert play_as_hard(table).endswith(FIRST_WIN)
    assert table.type("again").endswith("Your rival plays at 1585.")
    assert "player 2: Rival (rival@1585)" in autosave.paths[0].read_text()
    assert start(autosave, "").game.players[1].kind.text == "rival@1585"


def test_a_rival_of_a_named_rating_keeps_it_until_rival_is_typed(autosave):
    table = resume(autosave, about_to_win("rival@1400"))
    assert table.type(WIN).endswith(FIRST_WIN) and table.type("again") == ""
    assert "(rival@1400)" in autosave.paths[0].read_text()
    table = resume(autosave, about_to_win("rival@1400"))
    assert "800 to 2000" in table.type(WIN, "rival@50")
    assert table.type("rival").endswith("Your rival plays at 1585.")


@pytest.mark.parametrize(("won", "opponent", "kind"), [(False, 600, 800), (True, 2000, 2000)])
def test_beyond_its_range_the_rival_is_the_nearest(autosave, won, opponent, kind):
    add_results([won] * 30, opponent)
    assert start(autosave, "rival").game.players[1].kind.text == f"rival@{kind}"


def test_a_resumed_game_keeps_its_rival_and_is_rated(autosave):
    start(autosave, "rival").type("quit")
    path = autosave.paths[0]
    add_results([False])
    table = resume(autosave, path, named=[Kind("rival")])
    assert "Your rival plays at 1400." in table.text() and "Your rating" in play_as_hard(table)
    assert Record(pytest.fail).entries()[-1].terms == (1400, 1)


def test_chosen_deals_are_not_rated_even_after_resuming(autosave):
    recording = Path(deal_file(WINNING_HAND, POOR_HAND))
    for options in {"seed": 1}, {"recording": recording}:
        assert "Not rated: its deals were not fresh" in start(autosave, "rival", **options).text()
        assert "Not rated: its deals" in resume(autosave, autosave.paths[0]).text()
    resume(autosave, about_to_win(name="fresh.rummy"), seed=1).type("quit")
    assert "Not rated: its deals" in resume(autosave, "fresh.rummy").type(WIN)
    assert [rummy_json("stats")[key] for key in ("played", "rating")] == [1, None]


def test_the_tutor_leaves_when_the_rival_is_asked_for(autosave):
    recording = Path(deal_file(WINNING_HAND, POOR_HAND))
    table = start(autosave, "easy", recording=recording, strictness="usual")
    assert "The tutor has left" in table.type(WIN, "rival")
    assert why_unrated(read_file(autosave.paths[0]).game) is None


def test_a_game_finished_twice_is_rated_once(autosave):
    shutil.copy(about_to_win(), "copy.rummy")
    assert resume(autosave, "deal.rummy").type(WIN).endswith(FIRST_WIN)
    assert resume(autosave, "copy.rummy").type(WIN).endswith("finished before, and counts once.")
    assert rummy_json("stats")["rating"]["games"] == 1


def test_a_result_that_waits_for_the_record_keeps_its_terms(autosave):
    table = resume(autosave, about_to_win("rival@1400"))
    with closing(sqlite3.connect(autosave.record.path)) as database:
        database.execute("BEGIN EXCLUSIVE")
        assert "will be rated once" in table.type(WIN)
    assert rummy_json("stats")["rating"]["value"] == 1585


def test_key_mode_shows_the_change():
    with Terminal("--resume", about_to_win(), "--keys") as terminal:
        terminal.click("Stock")
        terminal.sees("new")
        terminal.click("[Meld]")
        terminal.sees("3: ")
        terminal.click("[Discard]")
        terminal.sees("win", FIRST_WIN)
