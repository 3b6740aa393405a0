"""The menu of opponents, rules and length."""

import pytest

from helpers.sittings import saved_games, start
from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.sitting.waits import Awaited
from rummy_cli.storage.record import Record
from rummy_cli.transcript.reader import read_file


def test_new_leaves_the_game_saved_and_a_bare_new_offers_a_menu(sit, home):
    table = sit()
    assert "did you mean hard?" in table.type("d; new hrad")
    assert "The game that you left is saved" in table.type("new hard easy club")
    table.type("new")
    assert table.waiting.question == "How many opponents, 1 to 5? [2]"
    assert table.type("6") == table.type("0") == "type a number from 1 to 5"
    table.type("three")
    assert table.waiting.choices[3][:3] == ("expert", "expert", "4")
    assert table.waiting.question == "Levels, one for all or one each? [normal normal normal]"
    assert table.type("1 2") == "name one level for all 3, or one for each"
    table.type("1")
    assert table.waiting.choices[3].line == "block"
    assert "did you mean block?" in table.type("blcok")
    table.type("4", "")
    games = saved_games(home)
    opponents = [" ".join(kind.text for _, kind in game.players[1:]) for game in games]
    assert opponents == ["normal", "hard easy", "easy easy easy"]
    assert games[0].rounds[0].table.has_drawn and games[2].rules == parse_rules("block")
    assert Record(pytest.fail).settings()["opponents"] == "easy easy easy"


def test_the_menu_offers_one_opponent_and_the_last_rules(sit):
    table = sit("hard easy", "club")
    table.type("new", "1", "")
    assert table.waiting.question == "Rules? [club]"
    table.type("", "")
    assert table.scene.names == ["You", "Normal"]


@pytest.mark.parametrize("answers", [["q"], ["", "quit"], ["", "", "exit"], ["", "", "", "q"]])
def test_backing_out_of_the_menu_returns_to_the_game(sit, home, answers):
    table = sit()
    table.type("d; new", *answers)
    assert table.scene.view.has_drawn and table.waiting.kind is Awaited.MOVE
    assert len(saved_games(home)) == 1


@pytest.mark.parametrize(
    ("answers", "rules"),
    [
        (["", "2"], "target=500"),
        (["club", "3"], "club deals=5"),
        (["", "7 deals"], "deals=7"),
        (["", "1,000"], "target=1000"),
        (["club", ""], "club deals=4"),
        (["target=250"], "target=250"),
    ],
)
def test_the_chooser_offers_the_rival_and_asks_how_long(autosave, answers, rules):
    table = start(autosave, "normal", "deals=4")
    table.type("new", "")
    assert table.waiting.choices[4].line == "rival"
    assert "Your rival plays at 1400." in table.type("5", *answers)
    assert read_file(autosave.paths[0]).game.rules == parse_rules(rules)


def test_a_bad_length_is_asked_for_again(autosave):
    table = start(autosave, "normal")
    table.type("new", "", "", "")
    assert table.waiting.choices[1].line == "500 points"
    assert table.type("7") == table.type("long") and "such as 250 points or 7 deals" in table.text()
    assert table.type("101 deals") == "deals must be 1 to 100, not 101"
    assert table.waiting.question == "How long? [100 points]"
    table.type("q")
    assert table.waiting.kind is Awaited.MOVE


def test_several_opponents_may_be_chosen_one_by_one(sit):
    table = sit()
    table.type("new", "1")
    assert "mixed" not in [each.line for each in table.waiting.choices]
    table.type("q", "new", "2")
    assert table.waiting.choices[-1].line == "mixed"
    table.type(table.waiting.choices[-1].key)
    assert table.waiting.question == "Opponent 1 of 2? [normal]"
    table.type("3", "", "", "")
    assert table.scene.names == ["You", "Hard", "Normal"]


@pytest.mark.parametrize(
    ("answer", "count"), [("one", 1), ("two", 2), ("four", 4), ("five", 5), ("5", 5), ("", 1)]
)
def test_a_number_of_opponents_may_be_a_word(sit, answer, count):
    table = sit()
    table.type("new", answer, "easy", "", "")
    assert len(table.scene.names) == 1 + count


@pytest.mark.parametrize(("answer", "levels"), [("1 3", "easy hard"), ("hard, easy", "hard easy")])
def test_two_opponents_may_have_a_level_each(sit, answer, levels):
    table = sit()
    table.type("new", "2", answer, "", "")
    assert table.scene.names[1:] == levels.title().split()


def test_a_bare_number_is_a_target_from_25_up(autosave):
    table = start(autosave, "normal")
    assert "such as 250 points" in table.type("new", "", "", "", "24")
    table.type("25")
    assert table.scene.view.rules.target == 25


def test_the_same_opponents_keep_their_names_and_their_levels(autosave):
    table = start(autosave, "hard easy")
    table.game.players[1] = table.game.players[1]._replace(name="Bo")
    table.type("new", "")
    assert table.waiting.question == "Levels, one for all or one each? [hard easy]"
    table.type("", "", "")
    assert table.scene.names == ["You", "Bo", "Easy"]
