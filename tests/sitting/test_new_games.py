"""The games that a sitting starts."""

import re
from pathlib import Path

import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_file, deal_text, rummy
from helpers.saves import BEGUN, write_saves
from helpers.seated import seated_with
from helpers.sittings import WIN, saved_games, start
from rummy_cli import RummyError
from rummy_cli.engine.players import HUMAN, Kind
from rummy_cli.engine.rules import Rules
from rummy_cli.notation.house_rules import parse_rules, rules_text
from rummy_cli.sitting.new_games import (
    GameOptions,
    NextGame,
    following_game,
    latest_to_resume,
    opening_remarks,
    same_again,
    secret_seed,
    taken_over,
)
from rummy_cli.storage.record import NullRecord, PlayRecord
from rummy_cli.transcript.reader import read_file, read_text


@pytest.mark.parametrize(
    ("lines", "rules"),
    [
        (["new target=250"], "club target=250"),
        (["new hard"], "club target=50"),
        (["new block"], "block target=100"),
        (["new standard ace=high"], "standard ace=high target=100"),
        (["new", "", "", "", ""], "club target=50"),
        (["new", "", "", "ace=high", ""], "club ace=high target=50"),
    ],
)
def test_new_changes_only_the_rules_that_it_names_unless_it_names_a_preset(sit, home, lines, rules):
    table = sit(rules="club target=50")
    table.type(*lines)
    assert rules_text(table.scene.view.rules) == rules and len(saved_games(home)) == 2


def test_a_game_taken_over_keeps_its_later_deals_and_seats_hard_for_a_custom_bot():
    table = seated_with(WINNING_HAND, POOR_HAND, rules="target=500", kinds=["human"] * 2)
    table.type(WIN)
    recorded = table.game.state
    recorded.players[0] = recorded.players[0]._replace(kind=Kind("mine.py:Bot"))
    loop = taken_over(recorded, 0, 1, seat=1)
    assert [(name, kind.text) for name, kind in loop.game.players] == [
        ("Hard", "hard"),
        ("East", "human"),
    ]
    assert (loop.game.tags["assisted"], loop.game.tags["played-on"]) == ("yes", "1 1")
    loop.run()
    assert loop.game.rounds[1].deal().hands == recorded.rounds[1].deal().hands


def test_a_target_takes_the_place_of_a_remembered_number_of_deals(autosave):
    start(autosave, "normal", "club deals=4")
    assert start(autosave, "", target=200).game.rules == parse_rules("club target=200")


def test_new_in_a_script_is_repeatable_and_leaves_the_save_alone():
    script = "d; new easy easy block; d\nhand"
    first = rummy("hard", "--seed", 1, "--save", "g.rummy", input=script)
    assert first.returncode == 0 and re.search(r"Your hand:( \w+){8}\n", first.stdout)
    assert first.stdout == rummy("hard", "--seed", 1, input=script).stdout
    assert len(read_file("g.rummy").game.players) == 2


def test_playing_again_never_runs_the_code_that_a_file_names():
    Path("evil.py").write_text("open('ran', 'w')")
    deal = deal_file(WINNING_HAND, POOR_HAND, kinds=["human", "evil.py:Bot"])
    last = read_file(deal).game
    Path(deal).write_text(Path(deal).read_text().replace("East", "Bot"))  # No name to keep.
    done = rummy("easy", "--resume", deal, input="new club")
    assert done.returncode == 0 and "Easy" in done.stdout and not Path("ran").exists()
    again = following_game(same_again(last), last, [Kind("easy")], NullRecord()).game
    assert again.players[1] == ("East", Kind("easy"))


def test_the_first_dealer_can_be_chosen_and_the_cards_stay_the_same():
    for dealer in (1, 3):
        rummy("hard", "easy", "--seed", 4, "--dealer", dealer, "--save", f"{dealer}.rummy")
    first, usual = (read_file(f"{dealer}.rummy").game.rounds[0] for dealer in (1, 3))
    assert (first.deal().dealer, first.table.events()[0].seat) == (0, 1)
    assert first.deal().hands == usual.deal().hands
    refused = rummy("hard", "--dealer", 3)
    assert refused.returncode == 2 and "the seats are 1 (You) and 2 (Hard)" in refused.stderr


@pytest.mark.parametrize(
    ("rules", "options", "is_told"),
    [
        ("club", {}, True),
        ("standard", {}, False),
        ("club", {"rules": parse_rules("club")}, False),
        ("club target=50", {"target": 50}, False),
        ("club", {"recording": Path("deal.rummy")}, False),
    ],
)
def test_only_rules_that_were_remembered_get_a_reminder(rules, options, is_told):
    asked = GameOptions([], (), None, None, None)._replace(**options)
    reminder = "These are the rules that you last chose. For the usual ones, type new standard."
    assert list(opening_remarks(asked, parse_rules(rules))) == [reminder] * is_told


def test_a_rematch_keeps_the_names_of_bots_unless_two_seats_had_one():
    game = read_text(deal_text("", "", "", "", kinds=["easy", "human", "hard", "hard"])).game
    game.players[3] = game.players[3]._replace(name="SOUTH")
    opponents = same_again(game).opponents
    assert [(kind.text, kind.name or None) for kind in opponents] == [
        ("easy", "North"),
        ("hard", None),
        ("hard", None),
    ]


def test_people_keep_their_names_as_far_as_the_next_table_has_seats_for_them():
    last = read_text(deal_text("", "", "")).game
    names = [
        following_game(NextGame(opponents, Rules()), last, [], NullRecord()).game.names()
        for opponents in ([Kind("easy")], [Kind("easy"), HUMAN])
    ]
    assert names == [["North", "Easy"], ["North", "Easy", "East"]]


def test_only_a_scripts_seed_settles_its_next_game():
    last, wanted = read_text(deal_text("", "")).game, NextGame([Kind("easy")], Rules())
    last.seed = 7

    def seeds(record):
        return {following_game(wanted, last, [], record).game.seed for _ in range(2)}

    assert len(seeds(NullRecord())) == 1 and len(seeds(PlayRecord())) == 2


def test_a_table_that_cannot_be_dealt_is_refused_and_the_game_goes_on(sit, home):
    table = sit()
    assert "6 players" in table.type("new easy easy easy easy easy hand-size=8")
    assert table.scene.names == ["You", "Normal"] and len(saved_games(home)) == 1


def test_a_hosted_games_seed_has_63_bits():
    assert max(secret_seed().bit_length() for _ in range(64)) == 63


def test_resume_names_the_command_that_continues_the_unfinished_game(home):
    with pytest.raises(RummyError, match="no unfinished game; type rummy host to start one"):
        latest_to_resume(PlayRecord(), "host")
    write_saves(home, a=BEGUN)
    assert latest_to_resume(PlayRecord(), "play") == home / "games/a.rummy"
    with pytest.raises(RummyError, match="one that rummy play --resume continues"):
        latest_to_resume(PlayRecord(), "coach")
