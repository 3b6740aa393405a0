"""A rated game cannot vanish once its first round is scored: help, seeds, casual play, leaving."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from helpers import rummy, rummy_json
from helpers.rated import one_round_in, play_out, saved
from rummy_cli.storage import commitment, saved_games
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.catch_up import take_in
from rummy_cli.storage.rating import terms_of, why_unrated
from rummy_cli.storage.record import PlayRecord, Record
from rummy_cli.transcript import tags
from rummy_cli.transcript.reader import read_file
from rummy_cli.transcript.writer import game_text


def in_first_round(**options):
    game = one_round_in(**options)
    game.cut(0, 2)
    return game


def test_help_in_the_first_round_just_unrates_the_game():
    game = in_first_round()
    assert not commitment.is_committed(game) and not commitment.help_needs_consent(game)
    commitment.note_help(game)
    play_out(game, won=False)
    commitment.note_help(game)
    assert "a hint" in why_unrated(game) and terms_of(game).opponent is None


@pytest.mark.parametrize("note", [commitment.note_help, commitment.note_chosen_seed])
@pytest.mark.parametrize(("won", "rating"), [(False, 1231), (True, None)])
def test_after_the_first_round_a_helped_game_is_rated_only_if_lost(note, won, rating):
    game = one_round_in()
    assert commitment.help_needs_consent(game)
    note(game)
    game = read_file(saved(game)).game
    assert commitment.must_be_settled(game) and not commitment.help_needs_consent(game)
    take_in(Record(pytest.fail), play_out(game, won), [])
    stats = rummy_json("stats")
    assert stats["assisted"]["played"] == 1 and (stats["rating"] or {}).get("value") == rating


def test_taking_moves_back_into_the_first_round_does_not_free_the_player():
    game = one_round_in()
    commitment.note_help(game)
    game.cut(0, 0)
    commitment.note_help(game)
    commitment.note_chosen_seed(game)
    commitment.set_mode(game, is_casual=True, is_new=False)
    assert commitment.must_be_settled(game)


def test_a_seed_in_the_first_round_makes_the_deals_chosen():
    commitment.note_chosen_seed(game := in_first_round())
    assert "not fresh" in why_unrated(game)


@pytest.mark.parametrize(
    ("make", "is_casual", "is_new", "mode"),
    [
        (in_first_round, False, True, tags.RATED),
        (in_first_round, True, True, tags.CASUAL),
        (in_first_round, True, False, tags.CASUAL),
        (in_first_round, False, False, None),
        (one_round_in, True, False, None),
    ],
)
def test_the_mode_is_open_until_the_player_is_committed(make, is_casual, is_new, mode):
    game = make(mode=None)
    commitment.set_mode(game, is_casual, is_new)
    assert tags.mode_of(read_file(saved(game)).game) == mode
    assert why_unrated(game) == ("it is a casual game" if mode == tags.CASUAL else None)


def unsettled_path():
    found = saved_games.unsettled_game(Record(pytest.fail))
    return found and found.path.name


def test_a_left_game_is_found_behind_any_number_of_others_without_reading_them(monkeypatch):
    saved(one_round_in(), "left.rummy")
    for number in range(12):
        saved(in_first_round(game_id=str(number)), f"{number}.rummy")
    read = []
    monkeypatch.setattr(saved_games, "read_file", lambda p: read.append(p.name) or read_file(p))
    assert unsettled_path() == "left.rummy" and read == ["left.rummy"]


@pytest.mark.parametrize("options", [{"mode": None}, {"mode": tags.CASUAL}, {"opponent": "random"}])
def test_an_unrated_game_or_one_of_an_earlier_release_may_be_left(options):
    saved(one_round_in(**options))
    assert unsettled_path() is None


def test_help_in_a_game_of_an_earlier_release_is_late_all_the_same():
    assert commitment.help_needs_consent(one_round_in(mode=None))


def test_a_game_is_noted_as_soon_as_its_first_round_is_scored():
    game, scored = in_first_round(), one_round_in()
    with closing(Autosave(PlayRecord())) as autosave:
        autosave.add(Path("a.rummy"))
        autosave.sync(game)
        assert unsettled_path() is None
        autosave.sync(scored)
        assert unsettled_path() == "a.rummy"


def test_once_a_copy_is_finished_the_original_is_settled_and_not_resumed():
    copy = read_file(shutil.copy(saved(one_round_in()), "copy.rummy")).game
    record = Record(pytest.fail)
    take_in(record, play_out(copy, won=True), [])
    assert unsettled_path() is None and saved_games.latest_unfinished(record) is None
    assert saved_games.recent_game_in_progress(record, []) is None


def test_a_script_cannot_make_a_committed_game_vanish_by_resigning_it():
    done = rummy("--resume", saved(one_round_in()), input="resign")
    assert done.returncode == 0 and Record(pytest.fail).results() == []
    assert [rummy_json("stats")["rating"][key] for key in ("value", "games")] == [1231, 1]


@pytest.mark.parametrize(("won", "played"), [(False, 1), (True, 0)])
def test_a_committed_game_that_a_script_finished_counts_only_if_lost(won, played):
    path = saved(game := one_round_in())
    tags.tag_scripted(game, was_committed=True)
    path.write_text(game_text(play_out(game, won)))
    assert rummy_json("stats")["played"] == played and unsettled_path() is None
