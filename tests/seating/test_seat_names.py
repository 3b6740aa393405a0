"""`NAME=SEAT`, and entrants that have no name but must be told apart."""

import json
from functools import partial
from pathlib import Path

import pytest

from helpers import rows, rummy, rummy_json
from helpers.custom_bots import PLAIN_BOT, bot_in
from rummy_cli import SetupError, load_transcript, new_game, simulate, tournament
from rummy_cli.engine.game import GameState
from rummy_cli.engine.players import HUMAN, Kind, Player
from rummy_cli.engine.rules import Rules
from rummy_cli.seating.bot_factory import parse_seat
from rummy_cli.seating.game_setup import start_game
from rummy_cli.sitting.new_games import following_game, same_again
from rummy_cli.storage.record import NullRecord

SHORT = ("--games", 2, "--seed", 1, "--rules", "target=1,hand-size=3", "--jobs", 1)


def analyze(*options):
    """The saved games are cut to their first turns, to be quick."""
    for path in Path("g").iterdir():
        path.write_text(path.read_text().partition("\n2: ")[0])
    return rummy("analyze", "g", "--jobs", 1, *options).stdout


def analyzed_games():
    return {each["name"]: each["games"] for each in json.loads(analyze("--json"))["players"]}


def saved_names(pattern="*"):
    return {name for path in Path("g").glob(pattern) for name in load_transcript(path).names}


@pytest.mark.parametrize(
    ("word", "name", "text"),
    [
        ("Ann=hard", "Ann", "hard"),
        ("Ann Lee = --HARD", "Ann Lee", "hard"),
        ("Deep=a.py:Bot@level=hard", "Deep", "a.py:Bot@level=hard"),
        ("a.py:Bot@level=hard", "", "a.py:Bot@level=hard"),
        ("Js=cmd:node bot.js --depth=2", "Js", "cmd:node bot.js --depth=2"),
        ("cmd:node bot.js --depth=2", "", "cmd:node bot.js --depth=2"),
        ("lr=0.1/a.py:Bot", "", "lr=0.1/a.py:Bot"),
        ("Slow=lr=0.1/a.py:Bot", "Slow", "lr=0.1/a.py:Bot"),
    ],
)
def test_where_a_name_ends(word, name, text):
    bot_in("a.py")
    bot_in("lr=0.1/a.py")
    kind = parse_seat(word)
    assert (kind.name, kind.text) == (name, text)


@pytest.mark.parametrize("command", ["simulate", "tournament"])
def test_a_name_is_in_every_output(command):
    run = (command, f"Alice={bot_in('a.py')}", "Bo=hard", *SHORT)
    report = rummy_json(*run, "--csv", "g.csv", "--save", "g")
    players = report["matches"][0]["players"] if command == "tournament" else report["players"]
    assert [each["name"] for each in players] == ["Alice", "Bo"]
    assert {(row["player1"], row["player2"]) for row in rows()} == {("Alice", "Bo")}
    assert (
        "player 1: Alice (a.py:Bot)\nplayer 2: Bo (hard)\n" in min(Path("g").iterdir()).read_text()
    )
    assert analyzed_games() == {"Alice": 2, "Bo": 2}
    table = rummy(*run).stdout
    assert "Alice" in table and "Bo " in table and "a.py" not in table and "hard" not in table


def test_unnamed_entrants_of_one_class_name_are_told_apart():
    alice, bob = bot_in("entries/of/2026/alice/bot.py"), bot_in("entries/of/2026/bob/bot.py")
    assert rummy("tournament", alice, bob, "hard", "hard", *SHORT, "--save", "g").returncode == 0
    assert saved_names("*1v4*") == {alice, "Hard #4"}
    assert analyzed_games() == {alice: 6, bob: 6, "Hard": 6, "Hard #4": 6}
    table = analyze()
    assert "\nalice/bot.py  " in table and "\nbob/bot.py  " in table
    assert new_game([alice, bob, "hard"]).names == (alice, bob, "Hard")
    assert new_game([alice, alice, "hard"]).names == ("Bot A", "Bot B", "Hard")


def test_classes_are_named_by_a_mapping_or_else_numbered():
    exec(PLAIN_BOT, found := {"__name__": "mine"})
    easy, hard = (partial(found["Bot"], level=level) for level in ("easy", "hard"))
    short = {"games": 2, "rules": "target=1", "seed": 1}
    assert tournament({"Lax": easy, "Hard": "hard"}, **short, save="g").players == ["Lax", "Hard"]
    assert saved_names() == {"Lax", "Hard"}
    names = [each.name for each in simulate([easy, hard, "Ann=easy"], **short).players]
    assert names == ["mine:Bot", "Bot #2", "Ann"]


def test_a_name_stays_text():
    name = '+SUM(A1) "#1" \x1b[2J\n/../x'
    done = rummy("tournament", f"{name}=hard", "easy", *SHORT, "--csv", "g.csv", "--save", "g")
    assert done.returncode == 0 and "\x1b" not in done.stdout + analyze()
    assert rows()[0]["player1"] == '\'+SUM(A1) "#1" ?[2J?/../x'
    assert saved_names("seed1-1v2-game00000[12].rummy") == {name, "Easy"}
    assert json.dumps(name) in rummy("simulate", f"{name}=hard", "easy", *SHORT, "--json").stdout


@pytest.mark.parametrize(
    ("seats", "cause"),
    [
        (["Ann=hard", "ann=easy"], "two seats are called 'Ann'"),
        (["hard", "Hard=easy"], "two seats are called 'Hard'"),
        (["=hard", "easy"], "needs a name"),
        (["x" * 101 + "=hard", "easy"], "100 characters at most"),
        (["Ann=hrad", "easy"], "did you mean hard"),
        (["hard", "easy", "target=50"], "'target=50' is read as NAME=SEAT: no level '50'"),
    ],
)
@pytest.mark.parametrize("start", [new_game, simulate, tournament])
def test_a_bad_name_is_refused(start, seats, cause):
    with pytest.raises(SetupError, match=cause):
        start(seats)


def test_a_gauntlet_refuses_one_name_for_two_who_never_meet():
    done = rummy("tournament", "hard", "Ann=easy", "Ann=normal", "--gauntlet", *SHORT)
    assert done.returncode == 2 and "two seats are called 'Ann'" in done.stderr


def test_an_opponent_at_the_table_is_named():
    seats = ("Gran=rival", "easy", "--name", "Ann", "--name", "Bo")
    assert rummy(*seats, "--save", "g.rummy").returncode == 0
    assert load_transcript("g.rummy").names == ("Ann", "Gran", "Bo")
    assert rummy("Gran=rival", "--resume", "g.rummy").returncode == 0
    assert "nobody is called 'Cy'" in rummy("Cy=easy", "--resume", "g.rummy").stderr


def test_opponents_keep_their_names_in_the_next_game():
    seats = [parse_seat(f"{name}={bot_in('a.py')}") for name in ("Al", "Bo")]
    last = start_game([HUMAN, *seats], Rules(), 1, names=["Ann"]).game
    again = following_game(same_again(last), last, seats, NullRecord()).game
    assert again.names() == last.names() == ["Ann", "Al", "Bo"]


@pytest.mark.parametrize(
    ("players", "names"),
    [
        (["Ann", "Gran", "Hard"], ["Ann", "Gran", "Hard"]),
        (["Ann", "Bo", "bo"], ["Ann", "Easy", "Hard"]),
    ],
)
def test_the_bots_of_a_saved_game_keep_their_names_in_the_next(players, names):
    kinds = [HUMAN, Kind("easy"), Kind("hard")]
    last = GameState(list(map(Player, players, kinds)), Rules())
    assert following_game(same_again(last), last, [], NullRecord()).game.names() == names
