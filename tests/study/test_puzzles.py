"""A puzzle's position, what was played there, and the days on which it comes back."""

import pytest

from helpers.mistakes import save_game
from rummy_cli.coach.decisions import decisions
from rummy_cli.engine.moves import play_text
from rummy_cli.storage.record import PuzzleEntry
from rummy_cli.study.puzzles import is_missed, new_entry, puzzle_in, rescheduled
from rummy_cli.transcript.reader import read_file

UNTRIED = PuzzleEntry("key", "1", b"", 0, 0, 0, "", 0)


def entries_of(transcript):
    return [new_entry("a", b"", 0, each, "", 0) for each in decisions(transcript)]


def test_a_puzzle_has_the_position_and_the_play_of_one_decision():
    transcript = read_file(save_game("."))
    puzzles = [puzzle_in(transcript.game, entry) for entry in entries_of(transcript)]
    assert [len(each.view.table.moves) for each in puzzles] == [0, 1, 2, 3, 4, 5]
    assert [play_text(each.played) for each in puzzles] == [
        *("draw", "discard 2s", "draw", "discard 10h", "draw"),
        "meld 3s 4s 5s 6s; meld 7c 7h 7s; meld Qd Qh Qs; discard 8h",
    ]


@pytest.mark.parametrize("place", [{"round_index": 1}, {"move_index": 9}, {"move_index": 2}])
def test_an_entry_that_points_elsewhere_gives_no_puzzle(place):
    transcript = read_file(save_game("."))
    assert puzzle_in(transcript.game, entries_of(transcript)[0]._replace(**place)) is None


def test_a_position_keeps_the_key_under_which_records_have_stored_it():
    assert entries_of(read_file(save_game(".")))[1].key == "dbb2b74c4cd109ecb6f1"


def test_each_solve_waits_longer_up_to_a_year_and_a_miss_begins_again():
    entry, waits = UNTRIED, []
    for is_solved in [*[True] * 8, False, True]:
        entry = rescheduled(entry, is_solved, today=1000)
        waits.append(entry.due - 1000)
        assert is_missed(entry) != is_solved
    assert waits == [3, 7, 16, 35, 80, 180, 365, 365, 1, 3]
    assert not is_missed(UNTRIED)
