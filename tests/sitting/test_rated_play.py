"""What a person is asked and told about their rating at the table."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_file, rummy, rummy_json
from helpers.rated import add_results
from helpers.sittings import WIN, about_to_win, behind, results, resume, saved_games, start
from helpers.terminal import Terminal
from rummy_cli.bots.levels import Hard
from rummy_cli.engine.players import Kind
from rummy_cli.sitting.events import Refused
from rummy_cli.sitting.waits import Awaited
from rummy_cli.storage.rating import why_unrated
from rummy_cli.storage.record import Record
from rummy_cli.transcript.reader import read_file

FIRST_WIN = "Your rating: 1569 (+169), likely between 1084 and 2055."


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
    assert table.type("again").endswith("Your rival plays at 1569.")
    assert "player 2: Rival (rival@1569)" in autosave.paths[0].read_text()
    assert start(autosave, "").game.players[1].kind.text == "rival@1569"


def test_a_rival_of_a_named_rating_keeps_it_until_rival_is_typed(autosave):
    table = resume(autosave, about_to_win("rival@1400"))
    assert table.type(WIN).endswith(FIRST_WIN) and table.type("again") == ""
    assert "(rival@1400)" in autosave.paths[0].read_text()
    table = resume(autosave, about_to_win("rival@1400"))
    assert "800 to 2000" in table.type(WIN, "rival@50")
    assert table.type("rival").endswith("Your rival plays at 1569.")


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


def test_the_tutor_leaves_when_the_rival_is_asked_for(home):
    with Terminal("easy", "--tutor", "--from", deal_file(WINNING_HAND, POOR_HAND)) as terminal:
        terminal.at_prompt()
        terminal.type(WIN)
        terminal.sees("What next")
        terminal.type("rival")
        terminal.sees("The tutor has left", "Your rival plays at 1400.")
    assert why_unrated(saved_games(home)[-1]) is None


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
    assert rummy_json("stats")["rating"]["value"] == 1569


def test_key_mode_shows_the_change():
    with Terminal("--resume", about_to_win(), "--keys") as terminal:
        terminal.click("Stock")
        terminal.sees("new")
        terminal.click("[Meld]")
        terminal.sees("1 card ")
        terminal.click("[Discard]")
        terminal.sees("win", FIRST_WIN)


COST = "this game is rated if you lose, and not if you win"


@pytest.mark.parametrize("help", ["hint", "d; takeback"])
def test_help_in_the_first_round_says_once_that_the_game_is_now_unrated(autosave, help):
    table = resume(autosave, about_to_win())
    assert table.type(help).endswith("This game is now unrated.")
    assert "unrated" not in table.type("hint")
    assert table.type(WIN).endswith("Not rated: you had a hint, the tutor or a takeback.")


@pytest.mark.parametrize(
    ("help", "what", "declined"),
    [("hint", "a hint", "No hint was given."), ("b", "a take-back", "Nothing was taken back.")],
)
def test_later_help_asks_once_and_a_loss_is_still_rated(autosave, help, what, declined):
    table = resume(autosave, path := behind())
    table.type(f"d; {help}")
    assert table.waiting.question == f"With {what}, {COST}. Go on?"
    assert table.type("") == declined and "x-assisted" not in path.read_text()
    assert "unrated" not in table.type(help, "y") and "x-assisted: late" in path.read_text()
    assert "Best" in table.type("hint")
    assert f"Since you had help, {COST}." in resume(autosave, path).text()
    assert resume(autosave, path).type("resign", "y").splitlines()[-1].startswith("Your rating: 12")
    assert results() == [("normal", False, True)]


def test_a_win_after_late_help_is_not_rated(autosave):
    table = resume(autosave, behind(), seed=3)
    assert table.waiting.question == f"With a chosen seed, {COST}. Go on?"
    table.type("y")
    assert play_as_hard(table).endswith("Not rated: you had a hint, the tutor or a takeback.")
    assert results() == [("normal", True, True)]


def test_declining_a_seed_or_the_tutor_leaves_a_rated_game_as_it_was():
    path = behind()
    with Terminal("--resume", path, "--seed", 3) as terminal:
        terminal.sees("With a chosen seed")
        terminal.type("n")
        assert terminal.finish() == 0
    with Terminal("--resume", path, "--tutor") as terminal:
        terminal.sees("With the tutor")
        terminal.type("n")
        terminal.at_prompt("draw from the stock")
    assert why_unrated(read_file(path).game) is None and "x-assisted" not in path.read_text()


def test_a_script_is_never_asked_about_help_or_a_game_that_was_left(autosave):
    resume(autosave, path := behind()).type("quit")
    autosave.close()
    assert "resign" not in rummy("normal", input="d").stdout
    done = rummy("--resume", path, input="hint")
    assert "Best" in done.stdout and "Go on?" not in done.stdout
    assert "x-assisted: late" in path.read_text()


@pytest.mark.parametrize("answer", ["", "1", "c", "continue"])
def test_a_new_rated_game_gives_way_to_one_that_was_left(autosave, home, answer):
    table = resume(autosave, path := behind())
    said = table.type("d; new hard standard")
    assert said.endswith("You left a rated game unfinished. Round 2 of 3. North: 0, East: 128.")
    assert table.type("maybe") == "Type continue, resign or quit."
    assert "left is saved" not in table.type(answer)
    assert table.scene.totals == (0, 128) and table.scene.view.has_drawn
    table.type("x 8h")
    assert "discard 8h" in path.read_text().partition("round 2")[2]
    assert results() == [] and not (home / "games").exists()


def test_leaving_at_that_question_loses_nothing_and_resigning_counts_the_loss(autosave, home):
    resume(autosave, path := behind()).type("quit")
    table = start(autosave, "hard")
    assert table.type("3").startswith("No new game") and table.is_over and results() == []
    with Terminal("hard") as terminal:
        terminal.sees("Continue it, or resign it?")
        terminal.type("resign")
        terminal.sees("You resigned the game that you left. Your rating: 12", "Hard 10 cards")
    assert results() == [("normal", False, False)] and "x-resigned: 1" in path.read_text()
    assert [game.tags["mode"] for game in saved_games(home)] == ["rated"]
    assert start(autosave, "hard").waiting.kind is Awaited.MOVE


@pytest.mark.parametrize(
    "options", [{"seed": 1}, {"strictness": "usual"}, {"target": 50}, {"seats": "easy easy"}]
)
def test_an_unrated_game_is_begun_without_that_question(autosave, options):
    resume(autosave, behind()).type("quit")
    assert start(autosave, **{"seats": "hard"} | options).waiting.kind is Awaited.MOVE


def test_a_game_of_an_earlier_release_or_in_its_first_round_is_not_asked_about(autosave):
    resume(autosave, behind(tags=())).type("quit")
    start(autosave, "hard").type("d", "quit")
    assert start(autosave, "hard").waiting.kind is Awaited.MOVE


def test_casual_is_remembered_and_keeps_ratings_off_the_table(autosave, home):
    resume(autosave, behind()).type("quit")
    autosave.close()
    for flags in (["--casual"], []):
        with Terminal("rival", *flags) as terminal:
            terminal.at_prompt()
            terminal.type("hint; resign")
            terminal.sees("Resign, and count")
            terminal.type("y")
            terminal.sees("You resign in round 1", "What next")
            assert b"rated" not in terminal.raw and b"1400" not in terminal.raw
    assert [game.tags["mode"] for game in saved_games(home)] == ["casual"] * 2
    assert [rummy_json("stats")[key] for key in ("played", "rating")] == [2, None]
    with Terminal("rival", "--no-casual") as terminal:
        terminal.sees("Continue it, or resign it?")


def test_the_question_before_resigning_says_what_it_costs(autosave):
    table = start(autosave, "hard")
    table.type("resign")
    assert table.waiting.question.startswith("In the first round, quit or new costs nothing.")
    table.type("no", "hint", "resign")
    assert table.waiting.question == "Resign, and count this game as a loss?"


def test_resigning_the_left_game_gives_the_rival_the_new_rating(autosave, home):
    resume(autosave, behind()).type("quit")
    table = start(autosave, "rival")
    assert table.type("resign").endswith("Your rival plays at 1281.")
    assert saved_games(home)[-1].players[1].kind.text == "rival@1281"


def test_continuing_the_left_game_writes_the_file_that_was_named(autosave):
    resume(autosave, behind()).type("quit")
    autosave.close()
    with Terminal("normal", "--save", "x.rummy") as terminal:
        terminal.sees("Continue it, or resign it?")
        terminal.type("continue")
        terminal.at_prompt("draw from the stock")
    assert rummy_json("replay", "x.rummy")["totals"] == [0, 128]


def test_a_left_game_that_is_open_elsewhere_is_named_before_any_question(autosave):
    resume(autosave, behind()).type("quit")
    with Terminal("normal") as terminal:
        assert terminal.finish() == 1
        assert "is in use" in terminal.text and "resign it?" not in terminal.text


def test_casual_is_not_forgotten_while_the_record_is_locked(autosave, home):
    rummy_json("stats")
    Record(pytest.fail).remember("casual", "yes")
    with closing(sqlite3.connect(home / "record.db")) as database:
        database.execute("BEGIN EXCLUSIVE")
        table = start(autosave, "normal")
    table.type("d", "resign", "yes")
    assert [rummy_json("stats")[key] for key in ("played", "rating")] == [1, None]
