"""Which of the moves in a save become puzzles, and when a save is analysed again."""

from itertools import islice

import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_text
from helpers.mistakes import MISTAKE, save_game
from rummy_cli.storage.record import Record
from rummy_cli.study.own_mistakes import MistakeBook


def analyse(path, changed_at=1.0, **options):
    """Analyse a save in a new sitting, and return how many steps that took."""
    return len(list(MistakeBook(Record(pytest.fail)).analyse_save(path, changed_at, **options)))


def test_an_unfinished_save_is_analysed_again_only_once_it_has_changed(home):
    path = save_game(home / "games")
    whole = path.read_text()
    path.write_text(whole[: whole.index(MISTAKE[1])])
    analyse(path, finished_only=True)
    assert Record(pytest.fail).reviews() == []
    assert (analyse(path), analyse(path)) == (3, 0)
    assert [(each.level, each.decisions) for each in Record(pytest.fail).reviews()] == [("", 2)]
    path.write_text(whole)
    analyse(path, changed_at=2.0)
    assert [(each.level, each.decisions) for each in Record(pytest.fail).reviews()] == [("hard", 4)]


def test_saves_with_no_id_are_one_game_only_if_their_dates_agree_too():
    for name, day in ("a", 1), ("copy", 1), ("b", 2):
        path = save_game(".", name)
        path.write_text(path.read_text().replace(f"x-id: {name}", f"date: 2026-01-0{day}"))
        analyse(path)
    assert len(Record(pytest.fail).reviews()) == 2


def test_an_analysis_that_is_stopped_half_way_stores_nothing(home):
    steps = MistakeBook(record := Record(pytest.fail)).analyse_save(save_game(home / "games"), 1.0)
    list(islice(steps, 3))
    assert record.reviews() == record.habits() == record.puzzles() == []


@pytest.mark.parametrize(
    ("kinds", "note", "mistakes"),
    [
        (["human", "hard"], "", 1),
        (["hard", "human"], "", 0),
        (["human", "human"], "x-played-on: 1 1", 1),
        (["human", "hard"], "x-played-on: 1 2", 0),
    ],
)
def test_only_the_persons_own_moves_become_puzzles(home, kinds, note, mistakes):
    text = deal_text(WINNING_HAND, POOR_HAND, stock="8h 10h 6s", kinds=kinds, moves=MISTAKE[:1])
    (path := save_game(home / "games")).write_text(f"{note}\n{text}")
    analyse(path)
    assert [each.move_index for each in Record(pytest.fail).puzzles()] == [1] * mistakes
