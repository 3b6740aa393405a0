"""Whom the coach takes the opponents for, in the commands and from Python."""

import re
from pathlib import Path

import pytest

from helpers import CASES, deal_file, described, loop_for, rummy, rummy_json
from helpers.coaching import TWO_MELDS
from rummy_cli import SetupError, advise, beliefs, evaluate
from rummy_cli.transcript.writer import game_text

POSITION = ("--hand", "7c 7h 7s 4d 5d 2c Kd", "--pile", "Jc", "--cards", "7,7,7")


def test_each_level_is_taken_for_what_it_is_in_playing_order():
    kinds = ["expert@500", "human", "rival", "rival@1100", "easy", "bot.py:Bot"]
    deal = deal_file(*[""] * 6, kinds=kinds, moves=["1: draw; x 8h"])
    expected = ["rival@1400", "rival@1100", "easy", "expert", "expert"]
    assert rummy_json("hint", deal)["against"] == expected


def test_the_chance_of_the_game_is_that_against_this_opponent():
    chances = {}
    for level in ("easy", "hard", "expert"):
        said = rummy(level, "--seed", 5, input="d; hint all").stdout
        assert f"Win: your chance of the game against {level.title()}, by following" in said
        chances[level] = float(re.search(r"^ +0\.0 +([\d.]+)%", said, re.MULTILINE)[1])
    assert chances["easy"] > 96 and 70 < chances["hard"] < 85 and 45 < chances["expert"] < 60


@pytest.mark.parametrize(
    ("words", "levels"),
    [
        ([], ["expert"] * 3),
        (["--against", "Normal"], ["normal"] * 3),
        (["--against", "easy, hard,rival@900"], ["easy", "hard", "rival@900"]),
    ],
)
def test_against_names_one_level_for_all_or_one_for_each(words, levels):
    report = rummy_json("hint", *POSITION, *words)
    view = described("7c 7h 7s 4d 5d 2c Kd", "Jc", cards=[7, 7, 7])
    assert report["against"] == levels
    assert report["plays"] == [each.as_json() for each in advise(view, against=levels)]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("normal,hard", "2 levels to play against, but 3 opponents at the table"),
        ("nromal", "'nromal' is no level to play against: did you mean normal?"),
        ("rival@100", "rival@N from 800 to 2000"),
        ("human", "is no level to play against"),
        ("", "is no level to play against"),
    ],
)
def test_a_wrong_against_is_bad_usage(words, cause):
    deal = deal_file(*[""] * 4, moves=["1: draw"])
    for command in ("hint", *POSITION), ("analyze", deal), ("coach", "--players", 4):
        done = rummy(*command, "--against", words)
        assert done.returncode == 2 and cause in " ".join(done.stderr.split())
    with pytest.raises(SetupError):
        advise(described("7c 7h 7s 4d 5d 2c Kd", "Jc", cards=[7, 7, 7]), against=words)


def test_analyze_names_the_opponents_of_each_decision_and_can_be_told_others():
    file = CASES / "coach/took-the-4d.rummy"
    own, told = (rummy_json("analyze", file, *words) for words in ([], ["--against", "easy"]))
    assert {each["against"][0] for each in own["decisions"] if each["seat"] == 1} == {"rival@1900"}
    assert {each["against"][0] for each in told["decisions"]} == {"easy"}
    assert told["chances"][0][0] > own["chances"][0][0]


def test_real_cards_can_be_played_against_a_level():
    said = rummy("coach", "--against", "easy", input=f"{TWO_MELDS}\nJc\nhint all").stdout
    assert "your chance of the game against Easy" in said


def test_the_estimates_take_against_too():
    view = described(TWO_MELDS, "Ks Qd Jc 10h 10c Js", "2h")
    assert evaluate([view]) == evaluate([view], against="expert") == [advise(view)[0].chance]
    assert evaluate([view], against=["normal"]) == [advise(view, "normal")[0].chance]
    assert evaluate([view], against="normal")[0] > 0.85 > 0.7 > evaluate([view])[0]
    assert beliefs(view) == beliefs(view, against="expert") != beliefs(view, against="easy")


def saved_with_a_person(level, rounds):
    """A game in which Ann played as that level does, stopped at the start of a later round."""
    loop = loop_for(["hard", level], f"deals={rounds + 1}", seed=4)
    loop.run()
    loop.game.cut(rounds, 0)
    text = game_text(loop.game).replace(f"{level.title()} ({level})", "Ann (human)")
    Path("g.rummy").write_text(re.sub(r"player 1: .*", "player 1: You (human)", text))
    return "g.rummy"


def test_a_person_is_an_equal_until_finished_rounds_show_more_and_the_coach_says_so_once():
    file = saved_with_a_person("normal", 2)
    found = rummy_json("analyze", file)["decisions"]
    by_round = {each["round"]: each["against"] for each in found if each["seat"] == 1}
    assert by_round == {1: ["expert"], 2: ["normal"]}
    assert "Your plays are judged against Expert, then Normal from round 2." in (
        rummy("analyze", file).stdout
    )
    said = rummy("--resume", file, input="hint\nhint").stdout
    assert said.count("The coach now takes Ann for Normal, who lays at once.") == 1
    assert "now takes" not in rummy("hint", file, "--against", "normal").stdout


def test_a_long_game_has_the_same_form_of_hint_whatever_its_target():
    hand = ("--hand", TWO_MELDS, "--pile", "Jc", "--drew", "2h")
    said = [rummy("hint", *hand, "--rules", f"target={n}").stdout for n in (999, 1000)]
    for each in said:
        assert re.search(r"\nBest: discard 2h\nNext: discard .. \(costs 1\.\d points\)\n", each)
