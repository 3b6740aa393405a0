"""Free names, whole files and locks."""

import errno
from contextlib import closing
from pathlib import Path

import pytest

from helpers import CASES, POOR_HAND, WINNING_HAND, deal_text
from rummy_cli import RummyError
from rummy_cli.arena.game_files import save_failure, save_transcript
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.record import PlayRecord
from rummy_cli.support import files
from rummy_cli.support.files import LockedFile, free_path, write_new
from rummy_cli.transcript.reader import read_file, read_text


def folder_text():
    return {path.name: path.read_text() for path in Path().iterdir()}


def test_a_free_path_has_the_lowest_free_number():
    Path("g-2.txt").touch()
    assert [str(free_path("g-", ".txt", first)) for first in (1, 2)] == ["g-1.txt", "g-3.txt"]


def test_a_new_file_never_replaces_one():
    write_new(Path("a"), b"first")
    with pytest.raises(FileExistsError):
        write_new(Path("a"), b"second")
    assert folder_text() == {"a": "first"}


def test_a_locked_file_makes_its_folders_and_has_one_writer_until_it_is_closed():
    first, second = LockedFile(Path("a/b/c")), LockedFile(Path("a/b/c"))
    first.open()
    first.replace(b"one")
    file = first.open()
    assert file.read() == b"one" and first.open() is file
    with pytest.raises(RummyError, match="is in use"):
        second.open()
    first.close()
    with closing(second):
        assert second.open().read() == b"one"


def test_a_replacement_never_loses_what_another_program_has_just_written():
    with closing(LockedFile(Path("a"))) as file:
        file.open()
        Path("a").write_text("theirs")
        with pytest.raises(OSError, match="another program"):
            file.replace(b"ours")
    assert folder_text() == {"a": "theirs"}


def test_a_full_disk_leaves_no_part_of_a_match_s_transcript(monkeypatch):
    def write_a_little(file, data):
        file.write(data[:2])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(files, "_write_all", write_a_little)
    with pytest.raises(OSError, match=r"g\.rummy"):
        save_transcript(Path("g.rummy"), "a game", False, pytest.fail)
    assert folder_text() == {}


def test_a_transcript_completes_a_cut_off_one_and_sets_aside_a_replayed_one():
    path, warnings = Path("g.rummy"), []
    path.write_text("a g")
    save_transcript(path, "a game", False, pytest.fail)
    save_transcript(path, "another", True, warnings.append)
    assert folder_text() == {"g.rummy": "another", "g-old1.txt": "a game"}
    assert warnings == ["the earlier g.rummy is kept as g-old1.txt"]


def test_each_different_failure_is_kept_once():
    kept = [save_failure(Path("a/b/g.rummy"), text) for text in ("one", "one", "two")]
    assert [(path.name, path.read_text()) for path in kept] == [
        *[("g.rummy", "one")] * 2,
        ("g-1.rummy", "two"),
    ]


def test_a_save_that_cannot_be_written_is_refused_and_let_go(monkeypatch):
    def refuse(file, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    game = read_file(CASES / "typed/clean.rummy").game
    with closing(Autosave(PlayRecord())) as autosave:
        with monkeypatch.context() as full_disk, pytest.raises(OSError) as refusal:
            full_disk.setattr(files, "_write_all", refuse)
            autosave.save_now(game, Path("g.rummy"))
        assert refusal.value.errno == errno.ENOSPC and autosave.paths == []
        autosave.save_now(game, Path("g.rummy"))
        assert [each.place for each in autosave.record.open_saves()] == [
            bytes(Path.cwd() / "g.rummy")
        ]
    assert read_file("g.rummy").game.totals == (0, 60)


def test_an_edit_to_a_save_survives_closing_it_and_a_game_beside_it_is_written_at_once():
    game = read_text(deal_text(WINNING_HAND, POOR_HAND, moves=["1: draw"])).game
    with closing(Autosave(PlayRecord())) as autosave:
        autosave.save_now(game, Path("g.rummy"))
        Path("g.rummy").write_text("mine")
        autosave.sync(game)
        assert len(read_file("g-2.rummy").game.rounds[0].moves()) == 1
        Path("g-2.rummy").write_text("mine too")
    assert [Path(name).read_text() for name in ("g.rummy", "g-2.rummy")] == ["mine", "mine too"]
