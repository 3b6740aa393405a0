"""What the user docs show, and what releases have stored, which later releases must keep.

Change one of these only with a step in CHANGELOG.md. Pin nothing that the docs do not show.
"""

import hashlib
import inspect
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import rummy_cli
from helpers import POOR_HAND, ROOT, WINNING_HAND, deal_file, rummy, rummy_json
from rummy_cli.notation.parser import read_command
from rummy_cli.sitting.commands import command_in
from rummy_cli.storage.record import Record
from rummy_cli.storage.saved_games import saved_paths, unsettled_game

FROZEN = ROOT / "tests/frozen"

NAMES = """AmbiguousMoveError Bot BotError Card Game IllegalMoveError MatchResult Move RummyError
TranscriptError UnreadableMoveError View best_melds load_transcript new_game parse_cards parse_move
simulate Rules SetupError new_bot parse_transcript advise
beliefs evaluate analyze compare"""
ARGUMENTS = {
    "analyze": "game against",
    "compare": "game levels",
    "beliefs": "view against",
    "evaluate": "views against",
    "best_melds": "cards rules",
    "load_transcript": "path",
    "new_game": "seats rules seed",
    "parse_cards": "text",
    "parse_move": "text",
    "simulate": "seats",
    "advise": "view against",
    "new_bot": "word rng",
    "parse_transcript": "text",
}
MATCH_OPTIONS = "--games --rules --target --seed --jobs --scheduler --move-timeout --json"
MATCH_OPTIONS += " --recover --checkpoint --timing --save --csv --by-seat"
OPTIONS = {
    "play": "--rules --target --seed --from --save --resume --name --keys --tutor --ascii --json",
    "practice": "--lesson --seed --ascii --plain --four-colour --no-four-colour",
    "simulate": f"{MATCH_OPTIONS} --until-sure --margin --from --why",
    "tournament": f"{MATCH_OPTIONS} --gauntlet",
    "replay": "--compare --all --csv --text --json --ascii",
    "analyze": "--seat --against --csv --all --strictness --annotate --json --ascii",
    "hint": "--hand --pile --drew --took --melds --cards --scores --rules --all --json --ascii",
    "coach": "--players --rules --target --save --resume --name --ascii",
    "stats": "--json",
    "games": "--all",
}
JSON_KEYS = {
    "replay deal.rummy --compare hard": """file players.name players.kind rules rounds.winner
        rounds.points rounds.ending totals winner decisions.line decisions.seat decisions.played
        decisions.levels agreement.seat agreement.decisions agreement.agreed""",
    "simulate hard easy --from deal.rummy": """seed games rounds turns compiled rules blocks
        stalemates stronger elo.difference elo.error sprt interrupted recordings.file
        recordings.recorded recordings.wins players.name players.wins players.win_rate
        players.interval players.rounds_won players.points players.rummies""",
    "tournament hard easy --games 2": """seed players matches.players ratings.name ratings.elo
        ratings.interval""",
    "analyze deal.rummy": """file chances decisions.line decisions.round decisions.seat
        decisions.played decisions.best decisions.loss decisions.error decisions.mistake
        players.name players.decisions players.mistakes players.error_rate players.luck""",
    "hint --hand 2-Js --pile Kc": """seat plays.play plays.chance plays.error plays.reason
        plays.round.rummy plays.round.out plays.round.other_rummy plays.round.other_out
        plays.round.nobody_out""",
    "stats": "played won rummies streak best_streak unassisted.levels assisted.played rating",
}


def test_public_names_and_arguments():
    assert set(NAMES.split()) <= set(rummy_cli.__all__)
    assert all(hasattr(rummy_cli, name) for name in rummy_cli.__all__)
    for name, arguments in ARGUMENTS.items():
        found = list(inspect.signature(getattr(rummy_cli, name)).parameters)
        assert found[: len(arguments.split())] == arguments.split()


def test_public_attributes():
    game, result = rummy_cli.new_game(["hard", "easy"]), rummy_cli.simulate(["easy"] * 2, games=2)
    view = game.view()
    promised = [
        (game, "view play step decisions transcript names totals winner rounds"),
        (view, "legal_moves seat score has_drawn hand melds discards stock_count history"),
        (game, "copy play_out"),
        (view, "sample round_number as_json"),
        (view.rules, "stock hand_size dealer deals scoring"),
        (view.opponents[0], "seat card_count score known"),
        (view.hand[0], "rank suit"),
        (view.legal_moves()[0], "verb cards onto"),
        (view.rules, "target ace ace_points one_meld_per_turn layoff_needs_meld"),
        (view.rules, "final_discard_required rummy_bonus block"),
        (rummy_cli.best_melds(view.hand), "melds deadwood points"),
        (result, "seed games rounds turns as_json"),
        (result.players[0], "name wins win_rate interval rounds_won points rummies"),
    ]
    for thing, names in promised:
        assert [name for name in names.split() if not hasattr(thing, name)] == []


@pytest.mark.parametrize("command", OPTIONS)
def test_options(command):
    assert set(OPTIONS[command].split()) <= set(
        re.split(r"[\s,]+", rummy(command, "--help").stdout)
    )


@pytest.mark.parametrize("command", JSON_KEYS)
def test_json_keys(command):
    turn = "1: draw; meld 2-5s; meld 7c 7h 7s; meld Qd Qh Qs; discard 8h"
    deal_file(WINNING_HAND, POOR_HAND, moves=[turn])
    report = rummy_json(*command.split())
    for path in JSON_KEYS[command].split():
        place = report
        for key in path.split("."):
            place = place[0] if isinstance(place, list) else place
            assert key in place, path
            place = place[key]


def test_competitions_from_python():
    shared = "seats games rules seed jobs csv save checkpoint recover move_timeout"
    for name, arguments in {
        "simulate": f"{shared} why until_sure margin recorded",
        "tournament": f"{shared} gauntlet",
    }.items():
        found = inspect.signature(getattr(rummy_cli, name)).parameters
        assert name in rummy_cli.__all__ and set(arguments.split()) <= set(found)
    result = rummy_cli.tournament({"Ann": "hard", "Bo": "easy"}, games=2, rules="target=1")
    assert isinstance(result, rummy_cli.TournamentResult)
    assert isinstance(result.matches[0], rummy_cli.MatchResult)
    promised = [
        (result, "seed players matches ratings as_json"),
        (result.ratings[0], "name player elo interval forfeits"),
        (result.matches[0].players[0], "win_rate_by_seat interval_by_seat forfeits"),
    ]
    for thing, names in promised:
        assert [name for name in names.split() if not hasattr(thing, name)] == []


def test_json_keys_of_competitions():
    report = rummy_json("tournament", "Ann=hard", "easy", "--games", 2, "--target", 1, "--recover")
    assert {"name", "player", "elo", "interval", "forfeits"} <= report["ratings"][0].keys()
    player = report["matches"][0]["players"][0]
    assert {"win_rate_by_seat", "interval_by_seat", "forfeits", "forfeit_reasons"} <= player.keys()


def test_prompt_commands():
    words = """draw d take t meld m layoff l discard x undo takeback sort move hint odds pile table
        score rules save help quit hand new resign games resume daily practice learn stats
        settings"""
    assert [word for word in words.split() if not command_in(read_command(word))] == []


def test_a_format_1_game_opens_and_resumes():
    shutil.copy(FROZEN / "format-1.rummy", "g.rummy")
    report = rummy_json("replay", "g.rummy")
    assert (report["totals"], report["winner"], len(report["rounds"])) == ([0, 12, 43], None, 2)
    assert report["players"][0] == {"name": "Zoë #1", "kind": "human"}
    assert rummy("--resume", "g.rummy", input="hint").returncode == 0


@pytest.mark.parametrize(
    ("file", "command", "name", "totals", "points"),
    [
        ("format-2", "play", "JOSÉ’S", [51, 0, 99], [124, 26]),
        ("format-2-notes", "coach", "José", [70, 0], [70]),
        ("resumed-cp1252", "play", "José", [0, 60], [60]),
        ("resumed-utf-16", "play", "José", [0, 60], [60]),
    ],
)
def test_a_later_save_opens_and_resumes(file, command, name, totals, points):
    saved = Path(shutil.copy(FROZEN / f"{file}.rummy", "g.rummy")).read_bytes()
    report = rummy_json("replay", "g.rummy")
    assert (report["players"][0]["name"], report["totals"]) == (name, totals)
    assert [each["points"] for each in report["rounds"]] == points
    assert rummy(command, "--resume", "g.rummy", input="score").returncode == 0
    assert Path("g.rummy").read_bytes() == saved


def test_a_schema_1_record_opens_whole(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "record.db")) as database:
        database.executescript((FROZEN / "record-1.sql").read_text())
    stats = rummy_json("stats")
    assert [stats[key] for key in ("played", "won", "rummies", "best_streak")] == [3, 2, 3, 2]
    assert stats["assisted"]["levels"]["expert"]["played"] == 1
    record = Record(pytest.fail)
    assert record.settings() == {
        "opponents": "hard easy",
        "rules": "club target=250",
        "welcomed": "yes",
    }
    assert [place[-7:] for place in record.save_stamps()] == [b"a.rummy"]


def test_a_schema_2_record_opens_whole(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "record.db")) as database:
        database.executescript((FROZEN / "record-2.sql").read_text())
    stats = rummy_json("stats")
    assert (stats["played"], stats["error_rates"]) == (3, [0.005])
    assert stats["costliest_lesson"] == "laid too early"
    record = Record(pytest.fail)
    assert record.settings()["plain"] == "yes"
    assert [(each.move_index, each.streak, each.due) for each in record.puzzles()] == [
        (5, 2, 739000)
    ]


def test_a_schema_3_record_opens_whole(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "record.db")) as database:
        database.executescript((FROZEN / "record-3.sql").read_text())
    stats = rummy_json("stats")
    assert (stats["played"], stats["rating"]["games"]) == (5, 3)
    assert {"value", "interval", "nearest_level", "course"} < stats["rating"].keys()
    terms = [entry.terms for entry in Record(pytest.fail).entries()]
    assert terms == [None, None, None, (1513, 5), (None, 1)]


def test_a_schema_4_data_folder_opens_whole_wherever_it_is_put(home):
    shutil.copytree(FROZEN / "folder-4/games", home / "games")
    with closing(sqlite3.connect(home / "record.db")) as database:
        database.executescript((FROZEN / "folder-4/record.sql").read_text())
    assert "pace: 0.2 " in rummy("settings").stdout
    stats, record = rummy_json("stats"), Record(pytest.fail)
    assert (stats["played"], stats["won"], stats["rating"]["games"]) == (2, 0, 1)
    assert stats["puzzles"] == {"solved": 2, "missed": 1}
    assert [day["date"] for day in stats["daily"]["days"]] == ["2026-12-31"]
    left = unsettled_game(record)
    assert (left.path.parent, left.game.totals) == (home / "games", (8, 0))
    assert len(list(saved_paths(record))) == len(list(home.glob("games/*")))


def test_a_checkpoint_of_another_version_is_refused_and_left_whole():
    saved = Path(shutil.copy(FROZEN / "checkpoint-1.json", "c.json")).read_bytes()
    done = rummy("simulate", "hard", "easy", "--games", 4, "--target", 1, "--checkpoint", "c.json")
    assert done.returncode == 1 and "another version of rummy (1.0.0+e5c1a1d7, not" in done.stderr
    assert Path("c.json").read_bytes() == saved


SEEDED_MATCHES = {
    "hard normal": "23a3024fef5157ea",
    "easy hard --rules club": "d5b73c2ec60138d3",
    "easy normal hard --rules round-the-corner": "d89b47763f057b05",
    "normal normal easy hard --rules block,ace=high": "9747d97a71a00482",
    "hard hard easy normal easy --rules melds-per-turn=one,rummy-bonus=none": "6cd2586d6c4df828",
    "easy easy normal normal hard hard --rules layoff=after-meld,ace-points=15": "099f5a956daf21ab",
    "normal easy --rules final-discard=required,ace=wrap,target=300": "f9f188369868393d",
}


@pytest.mark.parametrize("match", SEEDED_MATCHES)
def test_a_seed_keeps_its_deals_and_the_rule_based_levels_keep_their_games(match):
    rummy_json("simulate", *match.split(), "--games", 30, "--seed", 9, "--jobs", 1, "--save", "g")
    games = b"".join(path.read_bytes() for path in sorted(Path("g").iterdir()))
    assert hashlib.sha256(games).hexdigest()[:16] == SEEDED_MATCHES[match]
